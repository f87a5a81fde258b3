#include "classify/default_model.h"

#include "classify/cnn_scorer.h"

// The assembler includes the file as it is, so only the pages that a run touches are ever read.
asm(".pushsection .rodata\n"
    ".balign 64\n"
    ".hidden seemly_default_model_begin, seemly_default_model_end\n"
    "seemly_default_model_begin:\n"
    ".incbin \"" SEEMLY_DEFAULT_MODEL
    "\"\n"
    "seemly_default_model_end:\n"
    ".popsection\n");

extern "C" {
[[gnu::visibility("hidden")]] extern const char seemly_default_model_begin[];
[[gnu::visibility("hidden")]] extern const char seemly_default_model_end[];
}

namespace seemly {

model::ModelFile default_model() {
  return model::ModelFile::embedded({seemly_default_model_begin, seemly_default_model_end});
}

std::shared_ptr<const Scorer> default_scorer() {
  static const std::shared_ptr<const Scorer> scorer = std::make_shared<CnnScorer>(default_model());
  return scorer;
}

}  // namespace seemly

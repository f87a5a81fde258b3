#ifndef SEEMLY_POLICY_H_
#define SEEMLY_POLICY_H_

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace seemly {

// A community's own rules, laid over the default policy that the model carries.
struct Policy {
  struct Threshold {
    std::string score;
    std::optional<float> value;  // Empty: this score never flags a text.
    std::string origin;          // Where it was written, for messages.
  };

  std::vector<Threshold> thresholds;  // Of two for one score, the later holds.
  std::vector<std::string> allowed;   // Words and phrases that count toward no score.
  std::vector<std::string> blocked;   // Words and phrases that always flag a text.

  // Reads a TOML file. Throws Error, naming the line, for anything that it does not know.
  static Policy load(const std::filesystem::path& path);
};

}  // namespace seemly

#endif  // SEEMLY_POLICY_H_

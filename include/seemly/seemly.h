/* The C API, for C99 and for any language that can call C.
 *
 * Texts are UTF-8 with a size in bytes. They need no final NUL, and any bytes are safe. Nothing passed in is kept
 * after a call returns. Whatever a call puts in its last arguments is the caller's: a classifier goes to
 * seemly_close(), and anything else to seemly_free(). After a failure they are NULL or 0, with nothing to release.
 * Any number of threads may share a classifier. Nothing here prints, exits or starts a thread. */
#ifndef SEEMLY_SEEMLY_H_
#define SEEMLY_SEEMLY_H_

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum seemly_status {
  SEEMLY_OK = 0,
  SEEMLY_FAILED = 1,       /* A file is missing or damaged, or a text is over the limit. */
  SEEMLY_BAD_ARGUMENT = 2, /* A NULL, an unknown score or flag, or a threshold out of range. */
  SEEMLY_NO_MEMORY = 3
} seemly_status;

/* Why this thread's latest failed call failed, for a person to read. Never NULL; lasts until its next failure. */
const char* seemly_last_error(void);

/* Such as "0.1.0". */
const char* seemly_version(void);

/* A model with a policy. It never changes. */
typedef struct seemly_classifier seemly_classifier;

/* `model` is the path of a CNN that `seemly train` wrote, or NULL for the embedded one.
 * `policy` is the path of a TOML policy, or NULL for the model's own. */
seemly_status seemly_open(const char* model, const char* policy, seemly_classifier** classifier);

/* Another classifier over the same model and policy, but in which `score` flags a text from `threshold` (0 to 1) up.
 * Either may be closed first. */
seemly_status seemly_with_threshold(const seemly_classifier* classifier, const char* score, float threshold,
                                    seemly_classifier** changed);

/* No other thread may still be using it. NULL is allowed. */
void seemly_close(seemly_classifier* classifier);

/* 0 for NULL. */
size_t seemly_score_count(const seemly_classifier* classifier);

/* NULL past the last score. The name lasts until the classifier is closed. */
const char* seemly_score_name(const seemly_classifier* classifier, size_t index);

/* The place of a score in seemly_result.scores. */
seemly_status seemly_score_index(const seemly_classifier* classifier, const char* name, size_t* index);

/* Whom a flagged text is aimed at. */
typedef enum seemly_target {
  SEEMLY_TARGET_UNKNOWN = 0, /* The text is not flagged, or the model cannot tell. */
  SEEMLY_TARGET_NONE = 1,    /* Untargeted swearing. */
  SEEMLY_TARGET_INDIVIDUAL = 2,
  SEEMLY_TARGET_GROUP = 3,
  SEEMLY_TARGET_OTHER = 4
} seemly_target;

/* An offending word or phrase. Offsets are bytes of the text, and `end` is exclusive. */
typedef struct seemly_span {
  size_t begin;
  size_t end;
  float score;
} seemly_span;

typedef struct seemly_result {
  bool flagged;
  bool has_verdict; /* False, as `flagged` then is, when the model has no score that can flag a text. */
  bool unfamiliar;  /* Mostly outside what the model knows, so a low score proves little. */
  bool blocked;     /* A phrase on the policy's blocked list matched. */
  seemly_target target;
  const float* scores; /* From 0 to 1, in the order of seemly_score_name(). */
  size_t score_count;
  const seemly_span* spans; /* With SEEMLY_SPANS: in order and disjoint; at least one if flagged, else none. */
  size_t span_count;
} seemly_result;

/* For `flags`: the parts of a result that cost extra time. */
enum { SEEMLY_SPANS = 1 };

/* `text` may be NULL only if `size` is 0. One seemly_free(*result) releases the result with its scores and spans. */
seemly_status seemly_classify(const seemly_classifier* classifier, const char* text, size_t size, unsigned flags,
                              seemly_result** result);

/* Faster than one at a time, with the same results. `*results` becomes an array of `count`, all of which one
 * seemly_free(*results) releases. If `sizes` is NULL, each text ends at its first NUL. */
seemly_status seemly_classify_many(const seemly_classifier* classifier, const char* const* texts, const size_t* sizes,
                                   size_t count, unsigned flags, seemly_result** results);

/* How censoring hides a span. All zeros mean one "*" for each character. */
typedef struct seemly_mask {
  const char* character;   /* Unless NULL, written once for each character that a reader sees. */
  const char* replacement; /* Unless NULL or empty, stands for the whole span instead. */
  bool keep_first;         /* Leaves the first character of each span. */
} seemly_mask;

/* The text with its spans masked and every other byte as it was, then a NUL that `*censored_size` does not count.
 * `mask` and `censored_size` may be NULL. */
seemly_status seemly_censor(const seemly_classifier* classifier, const char* text, size_t size, const seemly_mask* mask,
                            char** censored, size_t* censored_size);

/* Releases results or a censored text, before or after their classifier is closed. NULL is allowed. */
void seemly_free(void* memory);

#ifdef __cplusplus
}
#endif

#endif /* SEEMLY_SEEMLY_H_ */

#ifndef SEEMLY_SERVER_CALL_H_
#define SEEMLY_SERVER_CALL_H_

#include <string>

#include "feedback/store.h"
#include "seemly/classifier.h"
#include "server/access.h"
#include "server/http.h"
#include "server/metrics.h"

namespace seemly::server {

// All that a reload replaces. A request keeps the one that it started with.
struct Setup {
  Classifier classifier;
  Access access;
  std::string language = "en";  // The model's.
  bool any_language = false;    // Score every text, whatever language it is or is said to be in.
};

// What a route's function is given. It fills in the response, or throws HttpError.
struct Call {
  const Request& request;
  Response& response;
  const Setup& setup;
  Metrics& metrics;
  feedback::Store* feedback;  // Null when feedback is off.
};

// Perspective's API: analyze.cc and feedback_api.cc.
void analyze(const Call& call);
void suggest_score(const Call& call);

// Seemly's own: scoring_api.cc, upload.cc and feedback_api.cc.
void classify_texts(const Call& call);
void censor_texts(const Call& call);
void describe_model(const Call& call);
void classify_file(const Call& call);
void add_feedback(const Call& call);
void list_feedback(const Call& call);
void delete_feedback(const Call& call);

}  // namespace seemly::server

#endif  // SEEMLY_SERVER_CALL_H_

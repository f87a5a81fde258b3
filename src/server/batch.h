// Google's multipart batch: whole HTTP requests in the parts of one.
#ifndef SEEMLY_SERVER_BATCH_H_
#define SEEMLY_SERVER_BATCH_H_

#include <string_view>
#include <vector>

#include "server/http.h"

namespace seemly::server {

// Each has the outer request's headers under its own, and its part's Content-ID. One whose request line is malformed
// has no method. Throws HttpError if the whole is malformed or has over 1,000 parts.
std::vector<Request> split_batch(const Request& outer);

void append_to_batch(std::string_view content_id, const Response& part, Response& outer);
void finish_batch(Response& outer);

}  // namespace seemly::server

#endif  // SEEMLY_SERVER_BATCH_H_

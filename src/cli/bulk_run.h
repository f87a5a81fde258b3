#ifndef SEEMLY_CLI_BULK_RUN_H_
#define SEEMLY_CLI_BULK_RUN_H_

#include "bulk/job.h"

namespace seemly::cli {

// Runs a job with a progress bar, and its notices and a closing summary on standard error unless `quiet`.
void run_bulk_job(const Classifier& classifier, bulk::Job job, bool quiet);

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_BULK_RUN_H_

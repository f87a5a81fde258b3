find_package(TBB REQUIRED)

seemly_layer(bulk
  SOURCES action.cc destination.cc intake.cc job.cc offenseval.cc pipeline.cc plan.cc result_format.cc worker.cc
  PUBLIC seemly::classify seemly::records
  PRIVATE TBB::tbb)

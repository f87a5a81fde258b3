find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)

seemly_layer(evaluate
  SOURCES answers.cc cross_validation.cc hope.cc html_report.cc json_report.cc jtml.cc jtml_systems.cc papers.cc plots.cc
          predictions.cc reproduce.cc summary.cc table.cc text_report.cc vector_extract.cc
  PUBLIC seemly::metrics seemly::systems
  PRIVATE seemly::records seemly::vectors nlohmann_json::nlohmann_json TBB::tbb)

find_package(Boost 1.81 REQUIRED CONFIG)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(simdjson REQUIRED)
find_library(CLD2_LIBRARY cld2 REQUIRED)
find_library(PROMETHEUS_LIBRARY prometheus-cpp-core REQUIRED)

seemly_layer(server
  SOURCES access.cc analyze.cc batch.cc feedback_api.cc http.cc json_body.cc language.cc metrics.cc perspective.cc scoring_api.cc
          service.cc transport.cc upload.cc
  PUBLIC seemly::classify seemly::feedback
  PRIVATE seemly::bulk Boost::headers ICU::uc simdjson::simdjson Threads::Threads ${CLD2_LIBRARY} ${PROMETHEUS_LIBRARY})
foreach(asset index.html page.css common.js page.js table.js openapi.json discovery.json)
  string(MAKE_C_IDENTIFIER ${asset} name)
  seemly_embed(seemly_server ${name} ${PROJECT_SOURCE_DIR}/web/${asset})
endforeach()

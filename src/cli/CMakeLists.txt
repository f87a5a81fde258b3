find_package(CLI11 REQUIRED)
find_package(TBB REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)

seemly_layer(cli
  SOURCES bulk_run.cc
          check.cc
          completion.cc
          eval.cc
          feedback.cc
          inspect.cc
          labelled.cc
          manual_page.cc
          mistakes.cc
          model_commands.cc
          model_options.cc
          progress_bar.cc
          research_commands.cc
          scoring_commands.cc
          serve.cc
          serve_commands.cc
          system_options.cc
          terminal.cc
          train.cc
  PRIVATE seemly::bulk seemly::evaluate seemly::server seemly::systems seemly::metrics CLI11::CLI11 ICU::uc TBB::tbb)

add_executable(seemly main.cc)
target_compile_definitions(seemly PRIVATE SEEMLY_VERSION="${PROJECT_VERSION}")
target_link_libraries(seemly PRIVATE seemly::cli seemly::engine CLI11::CLI11 fmt::fmt)

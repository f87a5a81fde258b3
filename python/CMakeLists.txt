# The Python package. The target seemly_python lays it out, ready to import, in this folder's build folder.
if(SEEMLY_PYTHON)
  set(Python_EXECUTABLE ${SEEMLY_PYTHON})
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

set(package ${CMAKE_CURRENT_BINARY_DIR}/seemly)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${package})

# Both modules and a wheel's program share one copy of the model. Coming first when they link, it keeps out the copy
# in the classify layer.
add_library(seemly_weights SHARED)
seemly_embed(seemly_weights model_file ${PROJECT_SOURCE_DIR}/models/default.safetensors)
set(shared_model -Wl,--push-state,--no-as-needed seemly_weights -Wl,--pop-state)

nanobind_add_module(_core NOMINSIZE NOSTRIP NB_SUPPRESS_WARNINGS NB_DOMAIN seemly
  binding/arrow_input.cc binding/arrow_output.cc binding/engine.cc binding/module.cc
  binding/result_type.cc binding/score_table.cc binding/texts.cc binding/work.cc)
target_link_libraries(_core PRIVATE ${shared_model} seemly::classify Threads::Threads)
set_source_files_properties(binding/module.cc PROPERTIES COMPILE_DEFINITIONS SEEMLY_VERSION="${PROJECT_VERSION}")
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)  # Halves its build.
target_compile_options(nanobind-static PRIVATE -w)

Python_add_library(_other_systems MODULE WITH_SOABI binding/other_systems.cc)
target_link_libraries(_other_systems PRIVATE ${shared_model} seemly::systems)

foreach(module _core _other_systems)
  target_link_options(${module} PRIVATE LINKER:--exclude-libs,ALL)
  set_target_properties(${module} PROPERTIES INSTALL_RPATH $ORIGIN)
endforeach()

# Watching the folder, unlike CONFIGURE_DEPENDS, lets ninja see that nothing needs doing, so scripts/run stays silent.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS seemly)
file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/seemly seemly/*.py seemly/*.pyi seemly/py.typed)
file(MAKE_DIRECTORY ${package}/bin)
foreach(source ${sources})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/seemly/${source} ${package}/${source} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_BINARY_DIR}/seemly ${package}/bin/seemly SYMBOLIC)
add_custom_target(seemly_python DEPENDS _core _other_systems seemly)

if(SKBUILD)
  target_link_libraries(seemly PRIVATE ${shared_model})
  set_target_properties(seemly PROPERTIES INSTALL_RPATH $ORIGIN/..)
  configure_file(launcher.sh.in launcher/seemly @ONLY)
  install(TARGETS _core _other_systems seemly_weights DESTINATION seemly COMPONENT python)
  install(TARGETS seemly DESTINATION seemly/bin COMPONENT python)
  install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/launcher/seemly DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()

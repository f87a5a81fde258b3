# Contraction is off so that float results do not depend on whether the CPU has fused multiply-add.
add_compile_options(-Wall -Wextra -Wshadow -ffp-contract=off)

# seemly_layer(NAME SOURCES ... [PUBLIC libraries...] [PRIVATE libraries...]) defines seemly::NAME.
# A layer's headers are reached through a folder that holds a link to that layer alone, so including a
# header of a layer that is not linked fails to compile.
function(seemly_layer name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  set(header_root ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${header_root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${header_root}/${name} SYMBOLIC)

  add_library(seemly_${name} STATIC ${ARG_SOURCES})
  add_library(seemly::${name} ALIAS seemly_${name})
  target_include_directories(seemly_${name} PUBLIC ${header_root} ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(seemly_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE} fmt::fmt)
endfunction()

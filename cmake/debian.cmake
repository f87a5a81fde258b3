# Three Debian packages from the components of install.cmake; scripts/package builds them.
set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL program library development)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "Seemly's maintainers <maintainers@seemly.invalid>" CACHE STRING "The packages' Maintainer")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fast offensive-language detector")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(control ${PROJECT_SOURCE_DIR}/packaging/debian)
set(about "Seemly tells whether a text is offensive, in what way, against whom, and
which words make it so. It works offline, with a small network built in.\n\n")

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME seemly)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION text)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "${about}This package has the program: files, the HTTP server and the trainer.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS wordnet-base)  # Data for the rule systems; the rest are found from the binary.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_CONTROL_EXTRA ${control}/postinst ${control}/prerm ${control}/postrm)

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libseemly0)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "${about}This package has the shared library for C and C++.")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libseemly-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "${about}This package has the headers, and the files for CMake and pkg-config.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "libseemly0 (= ${PROJECT_VERSION})")

set(changelog ${PROJECT_BINARY_DIR}/changelog.gz)
add_custom_command(OUTPUT ${changelog} COMMAND gzip -9nc ${PROJECT_SOURCE_DIR}/CHANGELOG.md > ${changelog}
  DEPENDS CHANGELOG.md VERBATIM)
add_custom_target(changelog ALL DEPENDS ${changelog})

# install_notices(COMPONENT [PACKAGE...]): ours, and those of the Debian packages whose code is compiled in.
function(install_notices component)
  string(TOUPPER ${component} key)
  set(folder ${CMAKE_INSTALL_DATADIR}/doc/${CPACK_DEBIAN_${key}_PACKAGE_NAME})
  install(FILES ${control}/copyright ${changelog} DESTINATION ${folder} COMPONENT ${component})
  foreach(package ${ARGN})
    file(REAL_PATH /usr/share/doc/${package}/copyright notice)
    install(FILES ${notice} DESTINATION ${folder}/third-party RENAME ${package}.txt COMPONENT ${component})
  endforeach()
endfunction()

set(in_both libfmt-dev libhwy-dev libtomlplusplus-dev libxxhash-dev nlohmann-json3-dev)
install_notices(program ${in_both} libblas-dev libboost1.81-dev libcli11-dev liblinear-dev wordnet-dev)
install_notices(library ${in_both})
install_notices(development)
install(FILES docs/model-card.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/libseemly0 COMPONENT library)

set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)

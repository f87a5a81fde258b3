# What `cmake --install` puts where. Each component becomes one Debian package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(shared_data ${CMAKE_INSTALL_DATADIR})

install(TARGETS seemly COMPONENT program)
install(DIRECTORY policies DESTINATION ${shared_data}/seemly COMPONENT program)
install(FILES packaging/seemly.service DESTINATION lib/systemd/system COMPONENT program)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)

# install_printed(NAME FOLDER COMMAND...) installs what a command prints as FOLDER/NAME.
function(install_printed name folder)
  set(file ${PROJECT_BINARY_DIR}/printed/${name})
  add_custom_command(OUTPUT ${file} COMMAND ${ARGN} > ${file} DEPENDS seemly VERBATIM)
  target_sources(printed PRIVATE ${file})
  install(FILES ${file} DESTINATION ${folder} COMPONENT program)
endfunction()

# The program writes these from its own options, so it must be able to run here.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_target(printed ALL)
  install_printed(seemly.1.gz ${CMAKE_INSTALL_MANDIR}/man1 seemly manual | gzip -9n)
  install_printed(seemly ${shared_data}/bash-completion/completions seemly completion bash)
  install_printed(seemly.fish ${shared_data}/fish/vendor_completions.d seemly completion fish)
  if(CMAKE_INSTALL_PREFIX STREQUAL /usr AND EXISTS /etc/debian_version)
    install_printed(_seemly ${shared_data}/zsh/vendor-completions seemly completion zsh)
  else()
    install_printed(_seemly ${shared_data}/zsh/site-functions seemly completion zsh)
  endif()
endif()

install(TARGETS seemly_library EXPORT seemly
  LIBRARY COMPONENT library NAMELINK_COMPONENT development
  FILE_SET HEADERS COMPONENT development
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY examples DESTINATION ${shared_data}/doc/libseemly-dev COMPONENT development)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/seemly)
install(EXPORT seemly NAMESPACE seemly:: FILE seemly-config.cmake DESTINATION ${config_folder} COMPONENT development)
write_basic_package_version_file(seemly-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/seemly-config-version.cmake DESTINATION ${config_folder} COMPONENT development)

# Relative to the file, so that `cmake --install --prefix` needs no new configuration.
file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/seemly.pc.in seemly.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/seemly.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT development)

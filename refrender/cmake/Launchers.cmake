# A user's scripts are commands beside the program, so that a message can name one wherever Skink is:
# scripts/dump_nodes.py is skink-dump-nodes.
set(user_scripts audit_page chart_summary dump_nodes report)

# `scripts_folder` is absolute, or starts from the parent of the folder that the launcher ends up in.
function(write_launcher script scripts_folder destination)
  string(REPLACE "_" "-" command skink-${script})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/launcher.in ${destination}/${command} @ONLY
                 FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
                                  WORLD_READ WORLD_EXECUTE)
endfunction()

foreach(script IN LISTS user_scripts)
  write_launcher(${script} ${PROJECT_SOURCE_DIR}/scripts ${PROJECT_BINARY_DIR})
endforeach()

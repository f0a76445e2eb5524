# cmake -DSKINK=PROGRAM -P WriteManual.cmake writes skink.1. Its commands and options are those of
# the program's own --help. EMULATOR runs a program that was built for another machine.

function(ask answer)
  execute_process(COMMAND ${EMULATOR} ${SKINK} ${ARGN} OUTPUT_VARIABLE ${answer}
                  COMMAND_ERROR_IS_FATAL ANY OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(${answer} "${${answer}}" PARENT_SCOPE)
endfunction()

function(append_section command)
  ask(text ${command} --help)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REGEX REPLACE "\n  --help [^\n]*" "" text "${text}")
  # An option, the name of its value if it takes one, and what it does.
  string(REGEX REPLACE "\n  (--[^ ]+) ([^ ]*) +" "\n.TP\n\\\\fB\\1\\\\fR \\\\fI\\2\\\\fR\n\\\\&" text
         "${text}")
  string(REGEX REPLACE "^Usage: " ".SS " text "${text}")
  string(REGEX REPLACE "\n+" "\n" text "${text}\n")
  string(REPLACE " \\fI\\fR" "" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  set(sections "${sections}${text}" PARENT_SCOPE)
endfunction()

ask(version --version)
ask(usage --help)
string(REGEX MATCHALL "\n  [a-z]+" commands "${usage}")
foreach(command IN LISTS commands)
  string(STRIP "${command}" command)
  append_section(${command})
endforeach()
string(STRIP "${sections}" sections)
configure_file(${CMAKE_CURRENT_LIST_DIR}/skink.1.in skink.1 @ONLY)

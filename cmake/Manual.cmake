# Writes animc.1 and animc.bash from the program's own help:
#   cmake -D PROGRAM=animc -D VERSION=0.1.0 -D FOLDER=out -P Manual.cmake
# The help is never split into a list, because it holds semicolons and brackets.
cmake_minimum_required(VERSION 3.21)

function(read_help result)
  execute_process(COMMAND "${PROGRAM}" ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${help}" PARENT_SCOPE)
endfunction()

function(to_roff help result)
  string(REPLACE "\\" "\\e" text "${help}")
  string(REGEX REPLACE "\nCommands:\n(  [^\n]*\n)+" "" text "${text}")
  string(REGEX REPLACE "\n\nUsage: ([^\n]*)" "\n.PP\n.B \\1" text "${text}")
  string(REGEX REPLACE "\n\nExample:\n  ([^\n]*)" "\n.PP\nExample:\n.B \\1" text "${text}")
  string(REPLACE "\n\nOptions:" "" text "${text}")
  string(REGEX REPLACE "\n +((-[a-z], )?--[a-z-]+( [^ \n]+)?) +" "\n.TP\n.B \\1\n\\\\&" text "${text}")
  string(REGEX REPLACE "\n\n+" "\n" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# The branches of the completion's `case` for one command: options with a set of values, with any value, and the rest.
function(to_cases command help result)
  set(cases "")
  set(names "")
  string(REGEX MATCHALL "\n +(-[a-z], )?--[a-z-]+( [^ \n]+)?" options "${help}")
  foreach(option IN LISTS options)
    string(REGEX MATCH "(--[a-z-]+) ?(.*)" ignored "${option}")
    set(name "${CMAKE_MATCH_1}")
    set(value "${CMAKE_MATCH_2}")
    string(APPEND names " ${name}")
    if(value MATCHES "[|]")
      string(REPLACE "|" " " value "${value}")
      string(APPEND cases "    '${command} ${name} '*) words='${value}' ;;\n")
    endif()
  endforeach()
  string(STRIP "${names}" names)
  set(${result} "${cases}    '${command} '*' -'*) words='${names}' ;;\n" PARENT_SCOPE)
endfunction()

read_help(overview)
to_roff("${overview}" description)
string(REGEX MATCHALL "\n  [a-z]+" commands "${overview}")
list(TRANSFORM commands STRIP)
list(REMOVE_ITEM commands animc)

set(sections "")
set(all_cases "")
foreach(command IN LISTS commands)
  read_help(help ${command})
  to_roff("${help}" section)
  to_cases(${command} "${help}" cases)
  string(APPEND sections ".SS ${command}\n${section}")
  string(APPEND all_cases "${cases}")
endforeach()
list(JOIN commands " " commands)

file(WRITE "${FOLDER}/animc.1" ".TH ANIMC 1 \"\" \"animc ${VERSION}\"
.ad l
.nh
.SH NAME
animc \\- compile combat animation into a pack
.SH DESCRIPTION
${description}.SH COMMANDS
${sections}.SH EXIT STATUS
0 on success, 1 if the sources or the pack have errors, 2 for wrong usage or a failure to read or write.
")

file(WRITE "${FOLDER}/animc.bash" "# Completion for animc. Where it offers nothing, bash offers file names.
_animc() {
    local words=''
    case \"\${COMP_WORDS[1]} $3 $2\" in
${all_cases}    esac
    if ((COMP_CWORD == 1)); then
        words='${commands} --help --version'
    fi
    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")
}
complete -o default -F _animc animc
")

# Run as a script: preprocesses HEADER with COMPILER and writes OUTPUT, a Lua module that returns the text.
execute_process(
  COMMAND ${COMPILER} -E -P -w -DTB_FFI -I ${INCLUDE} -x c ${HEADER}
  OUTPUT_VARIABLE declarations
  COMMAND_ERROR_IS_FATAL ANY)
file(WRITE ${OUTPUT} "return [==[\n${declarations}]==]\n")

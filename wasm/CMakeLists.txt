# Eigen vectorises for WebAssembly only through Emscripten's SSE headers.
target_compile_options(convexreg PUBLIC
  -msimd128 -msse4.2 -fwasm-exceptions -ffile-prefix-map=${PROJECT_SOURCE_DIR}=.)

file(GLOB bindings CONFIGURE_DEPENDS bindings/*.cpp)
add_executable(core ${bindings})
target_link_libraries(core PRIVATE convexreg embind)
# The bindings only convert, so their size matters more than their speed.
target_compile_options(core PRIVATE -Oz)
target_link_options(core PRIVATE
  -Wno-version-check -msimd128 -fwasm-exceptions
  # One file with a synchronous factory. It runs in Node too; naming node would make it async.
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sSINGLE_FILE -sWASM_ASYNC_COMPILATION=0
  # Eigen's products overflow the default stack.
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB -sFILESYSTEM=0
  # No eval, so that the package runs under a content security policy.
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT)

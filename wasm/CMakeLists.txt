# Eigen vectorises for WebAssembly only through Emscripten's SSE headers.
target_compile_options(convexreg PUBLIC
  -msimd128 -msse4.2 -fwasm-exceptions -ffile-prefix-map=${PROJECT_SOURCE_DIR}=.)
# Loops of unknown length gain nothing from unrolling in V8, and the binary grows by a tenth.
target_compile_options(convexreg PRIVATE -O2 -mllvm=-unroll-runtime=false)

file(GLOB bindings CONFIGURE_DEPENDS bindings/*.cpp)
# These run once per call, not once per row or step, so like the bindings they are built for size.
set(cold api/*band* api/check_shape api/shape_choice api/efficiency api/methods base/error
  problem/constraint_checks problem/conflict model/validity model/optimum model/curve
  baselines/approximate additive/cone additive/explore additive/uncertainty)
list(TRANSFORM cold REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0.cpp")
file(GLOB cold CONFIGURE_DEPENDS ${cold})
get_target_property(hot convexreg SOURCES)
list(REMOVE_ITEM hot ${cold})
set_target_properties(convexreg PROPERTIES SOURCES "${hot}")
add_executable(core ${bindings} ${cold})
target_link_libraries(core PRIVATE convexreg embind)
target_compile_options(core PRIVATE -Oz)
target_precompile_headers(core PRIVATE ${slow_headers} <emscripten/bind.h>)
set(js_library ${CMAKE_CURRENT_SOURCE_DIR}/bindings/values.js)
target_link_options(core PRIVATE --js-library=${js_library}
  # The linker keeps the first copy of a template, which should be the fast one.
  "SHELL:-Wl,--whole-archive $<TARGET_FILE:convexreg> -Wl,--no-whole-archive"
  -Wno-version-check -msimd128 -fwasm-exceptions
  # The glue is handed a compiled module and loads nothing, so it runs in Node and workers too.
  -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sFILESYSTEM=0
  # Eigen's products overflow the default stack. Placed first, it traps before it overwrites data.
  -sSTACK_SIZE=1MB -Wl,--stack-first
  # V8 optimises a function only between its calls, so hot loops must stay functions of their own.
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40
  # No eval, so that the package runs under a content security policy.
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT)

# The same objects, less all that an exact fit does not reach. The page opens with this one.
add_library(exact_only OBJECT exact_only.cpp)
target_link_libraries(exact_only PRIVATE convexreg)
set(objects "$<FILTER:$<TARGET_OBJECTS:core>,INCLUDE,\\.o$>")
add_executable(exact $<TARGET_OBJECTS:exact_only>
  "$<FILTER:${objects},EXCLUDE,bindings/(additive|analysis|select|shape)>")
target_link_libraries(exact PRIVATE convexreg embind)
# Of two definitions the first is kept, so the refusals go ahead of the library.
target_link_options(exact PRIVATE -Wl,--allow-multiple-definition $<TARGET_OBJECTS:exact_only>
  $<TARGET_PROPERTY:core,LINK_OPTIONS>)
set_target_properties(core exact PROPERTIES LINK_DEPENDS ${js_library})

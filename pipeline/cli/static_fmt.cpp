// Compiles in the parts of fmt that are not templates, since Debian has it only as a shared library, and loading that
// and the C++ library under it doubles the time to start. The linker takes anything that is missing here from there.
#define FMT_HEADER_ONLY
#undef FMT_SHARED
#include <fmt/format.h>

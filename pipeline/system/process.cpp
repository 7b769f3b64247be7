// The running program: its identity, its cores and its heap.
#include "pipeline/system/system.hpp"

#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>

#include <csignal>
#include <cstdlib>

namespace animc::system {
namespace {

constexpr int heap_step = 64 << 20;

std::string_view build_id_in(const dl_phdr_info& program) {
    for (const ElfW(Phdr) & segment : std::span(program.dlpi_phdr, program.dlpi_phnum)) {
        const auto padded = [&segment](std::size_t size) { return size + -size % (segment.p_align == 8 ? 8 : 4); };
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        const char* const notes = reinterpret_cast<const char*>(program.dlpi_addr + segment.p_vaddr);
        for (std::size_t offset = 0; segment.p_type == PT_NOTE && offset < segment.p_memsz;) {
            const auto& note = *reinterpret_cast<const ElfW(Nhdr)*>(notes + offset);
            const std::size_t content = padded(offset + sizeof note + note.n_namesz);
            if (note.n_type == NT_GNU_BUILD_ID) {
                return {notes + content, note.n_descsz};
            }
            offset = padded(content + note.n_descsz);
        }
    }
    return "";
}

} // namespace

std::string_view build_id() {
    std::string_view id;
    dl_iterate_phdr(
        [](dl_phdr_info* first, std::size_t, void* result) {
            *static_cast<std::string_view*>(result) = build_id_in(*first);
            return 1;
        },
        &id);
    return id;
}

unsigned available_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<unsigned>(CPU_COUNT(&cores)) : 1;
}

void move_to_another_core(std::jthread& thread) {
    cpu_set_t allowed;
    const int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        return;
    }
    cpu_set_t others = allowed;
    CPU_CLR(static_cast<std::size_t>(here), &others);
    // The first call moves it, and the second leaves the rest to the scheduler.
    pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
    pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
}

void prefer_huge_pages(HugePages when) {
#ifdef __GLIBC__
    constexpr std::size_t huge_page = 2 << 20;
    constexpr std::size_t beyond_free_lists = 1 << 18;
    void* volatile probe = std::malloc(beyond_free_lists); // It shows where the heap goes on.
    char* const top = static_cast<char*>(probe);
    const std::size_t gap = -reinterpret_cast<std::uintptr_t>(top) % huge_page;
    // The heap gains new mappings as it grows, and they need the advice too.
    thread_local std::uintptr_t advised = 0;
    if (const auto here = reinterpret_cast<std::uintptr_t>(top); here - advised > 2 * huge_page) {
        madvise(top + gap, heap_step, MADV_HUGEPAGE);
        advised = here;
    }
    std::free(probe);
    if (when == HugePages::at_once && gap > huge_page / 128) {
        [[maybe_unused]] static void* volatile never_touched = std::malloc(gap);
    }
#endif
}

void prepare_process() {
#ifdef __GLIBC__
    // Keep freed memory: handing it back means faulting it in again for the next source.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    mallopt(M_TOP_PAD, heap_step);
#endif
    prefer_huge_pages(HugePages::at_once);
    // A full quota should be an error that cleans up, not a signal that leaves half a file.
    std::signal(SIGXFSZ, SIG_IGN);
}

} // namespace animc::system

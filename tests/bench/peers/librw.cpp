#include "tests/bench/peers/peers.hpp"

#include <cstdio>

#include <rw.h>

namespace animc::bench {
namespace {

bool start_engine() {
    rw::Engine::init();
    rw::registerMeshPlugin();
    rw::registerNativeDataPlugin();
    rw::registerSkinPlugin();
    rw::registerHAnimPlugin();
    rw::Engine::open(nullptr);
    rw::Engine::start();
    rw::Texture::setLoadTextures(0);
    return true;
}

} // namespace

bool read_with_librw(std::span<char> bytes) {
    [[maybe_unused]] static const bool started = start_engine();
    rw::StreamMemory stream;
    stream.open(reinterpret_cast<rw::uint8*>(bytes.data()), static_cast<rw::uint32>(bytes.size()));
    rw::Clump* clump =
        rw::findChunk(&stream, rw::ID_CLUMP, nullptr, nullptr) ? rw::Clump::streamRead(&stream) : nullptr;
    if (clump == nullptr) {
        return false;
    }
    if (rw::HAnimHierarchy* hierarchy = rw::HAnimHierarchy::find(clump->getFrame())) {
        hierarchy->attach();
    }
    clump->destroy();
    return true;
}

} // namespace animc::bench

// Real files misstate the sizes of container chunks, so this goes by counts, and is bounded by the file alone.
#include "formats/renderware/dff.hpp"

#include "formats/common/byte_reader.hpp"

namespace animc::renderware {
namespace {

enum class ChunkType : std::uint32_t {
    none = 0,
    structure = 0x01,
    extension = 0x03,
    frame_list = 0x0E,
    geometry = 0x0F,
    clump = 0x10,
    atomic = 0x14,
    geometry_list = 0x1A,
    skin = 0x116,
    hanim = 0x11E,
    user_data = 0x11F,
    frame_name = 0x0253F2FE
};

constexpr std::size_t chunk_header_size = 12;

struct Chunk {
    ChunkType type{};
    std::uint32_t version = 0;
    std::size_t begin = 0, end = 0; // of its payload

    [[nodiscard]] Span at() const { return {begin - chunk_header_size, 0}; }
    [[nodiscard]] bool has_known_version() const { return version >= 0x30000 && version < 0x40000; }
};

inline Chunk read_chunk(ByteReader& in) {
    const auto type = in.read<ChunkType>();
    const auto size = in.read<std::uint32_t>();
    const auto stamp = in.read<std::uint32_t>();
    const std::uint32_t version =
        stamp >> 16U == 0 ? stamp << 8U : 0x30000 + ((stamp >> 22U) << 8U) + ((stamp >> 16U) & 0x3FU);
    return {type, version, in.position(), in.position() + size};
}

/// Rows of three floats and a word of junk.
Affine read_padded_matrix(ByteReader& in) {
    Affine matrix{};
    for (Vector3& row : matrix) {
        in.into(row);
        in.skip(4);
    }
    return matrix;
}

class ClumpParser {
public:
    ClumpParser(std::string_view bytes, ByteReader& in) : bytes_(bytes), in_(in) {}

    Clump parse(const Chunk& clump) {
        in_.describe("a clump's header");
        const Chunk header = find(ChunkType::structure);
        const auto atomic_count = in_.read<std::uint32_t>();
        // "Locked" models claim a huge size here, so then the version decides.
        const std::size_t usual_size = clump.version > 0x33000 ? 12 : 4;
        in_.seek(header.end - header.begin <= 12 ? header.end : header.begin + usual_size);
        read_frame_list();
        in_.describe("a clump's geometry");
        if (clump.version >= 0x30400) {
            read_geometry_list(atomic_count);
        }
        in_.describe("a clump's atomics");
        for (std::uint32_t atomic = 0; atomic < atomic_count; ++atomic) {
            read_atomic(clump.version);
        }
        return std::move(clump_);
    }

private:
    /// Moves into the next chunk of a type, past any others.
    Chunk find(ChunkType type) {
        for (;;) {
            const Chunk chunk = read_chunk(in_);
            if (chunk.type == type) {
                return chunk;
            }
            in_.seek(chunk.end);
        }
    }

    /// Where an extension understates its size, its last plugin's header runs past the end; padding has no stamp.
    [[nodiscard]] bool has_plugin_left(const Chunk& extension) const {
        ByteReader ahead = in_;
        return in_.position() + chunk_header_size <= extension.end ||
               (in_.position() < extension.end && read_chunk(ahead).version == extension.version);
    }

    template <typename Read> void read_extension(Read read_plugin) {
        const Chunk extension = find(ChunkType::extension);
        while (has_plugin_left(extension)) {
            const Chunk plugin = read_chunk(in_);
            read_plugin(plugin);
            // Never back, or many plugins could each claim the same bytes for a table of their own.
            in_.seek(std::max(in_.position(), plugin.end));
        }
        in_.seek(std::max(in_.position(), extension.end));
    }

    void read_frame_list() {
        in_.describe("a frame list");
        find(ChunkType::frame_list);
        find(ChunkType::structure);
        const auto count = in_.read<std::uint32_t>();
        in_.require(count, 56);
        clump_.frames.resize(count);
        for (Frame& frame : clump_.frames) {
            frame.at = in_.here();
            in_.into(frame.local, frame.parent);
            in_.skip(4);
            if (frame.parent < -1 || frame.parent >= std::int64_t{count}) {
                throw malformed(frame.at, "a frame's parent is {}, but the clump has {} frames", frame.parent, count);
            }
        }
        for (Frame& frame : clump_.frames) {
            read_extension([&](const Chunk& plugin) {
                if (plugin.type == ChunkType::frame_name) {
                    frame.name = in_.text(plugin.end - plugin.begin);
                } else if (plugin.type == ChunkType::hanim) {
                    read_hanim(frame);
                } else if (plugin.type == ChunkType::user_data && frame.name.empty()) {
                    frame.name = name_in_user_data(plugin);
                }
            });
        }
    }

    /// The first string of the first array, if that is an array of strings.
    [[nodiscard]] std::string_view name_in_user_data(const Chunk& plugin) const {
        constexpr std::uint32_t string_type = 3;
        ByteReader in(bytes_.substr(0, plugin.end), "a frame's user data", plugin.begin);
        if (in.remaining() == 0 || in.read<std::uint32_t>() == 0) {
            return {};
        }
        in.skip(in.read<std::uint32_t>());
        const bool has_string = in.read<std::uint32_t>() == string_type && in.read<std::uint32_t>() > 0;
        return has_string ? in.text(in.read<std::uint32_t>()) : std::string_view();
    }

    void read_hanim(Frame& frame) {
        in_.skip(4);
        in_.into(frame.id);
        const auto count = in_.read<std::uint32_t>();
        in_.skip(count == 0 ? 0 : 8);
        in_.require(count, 12);
        frame.nodes.resize(count);
        for (Node& node : frame.nodes) {
            node.at = in_.here();
            in_.into(node.id);
            in_.skip(4);
            in_.into(node.flags);
        }
    }

    void read_geometry_list(std::uint32_t atomic_count) {
        // A clump with nothing to draw may leave the list out.
        if (atomic_count == 0) {
            ByteReader ahead = in_;
            if (ahead.remaining() < chunk_header_size || read_chunk(ahead).type != ChunkType::geometry_list) {
                return;
            }
        }
        find(ChunkType::geometry_list);
        find(ChunkType::structure);
        for (auto left = in_.read<std::uint32_t>(); left > 0; --left) {
            read_geometry();
        }
    }

    void read_geometry() {
        find(ChunkType::geometry);
        const Chunk header = find(ChunkType::structure);
        const bool is_native = (in_.read<std::uint32_t>() & 0x01000000U) != 0;
        in_.skip(4);
        const auto vertex_count = in_.read<std::uint32_t>();
        in_.seek(header.end);
        std::optional<std::size_t>& skin = skin_of_geometry_.emplace_back();
        read_extension([&](const Chunk& plugin) {
            if (plugin.type == ChunkType::skin) {
                skin = clump_.skins.size();
                clump_.skins.push_back(
                    {is_native ? read_native_skin(vertex_count) : read_skin(vertex_count), {}, plugin.at()});
            }
        });
    }

    std::vector<Affine> read_matrices(std::size_t count, std::size_t gap) {
        in_.require(count, 64);
        std::vector<Affine> matrices(count);
        for (Affine& matrix : matrices) {
            in_.skip(gap);
            matrix = read_padded_matrix(in_);
        }
        return matrices;
    }

    std::vector<Affine> read_skin(std::size_t vertex_count) {
        const auto [bones, used_bones, weights, padding] = in_.read<std::array<std::uint8_t, 4>>();
        in_.skip(used_bones + vertex_count * (4 + 16));
        // No used bones marks the old layout, with a word before each matrix, whatever the version says.
        return read_matrices(bones, used_bones == 0 ? 4 : 0);
    }

    std::vector<Affine> read_native_skin(std::size_t vertex_count) {
        enum Platform : std::uint32_t { mobile = 2, playstation2 = 4, xbox = 5 };
        const Chunk header = read_chunk(in_);
        const auto platform = in_.read<std::uint32_t>();
        if (platform == playstation2) {
            const auto [bones, used_bones, weights, padding] = in_.read<std::array<std::uint8_t, 4>>();
            in_.skip(used_bones);
            return read_matrices(bones, 0);
        }
        if (platform == mobile) {
            return read_matrices(in_.read<std::uint32_t>(), 0);
        }
        if (platform == xbox) {
            constexpr std::size_t bytes_before_stride = 2048 + 12;
            const std::size_t bones = in_.read<std::uint32_t>();
            in_.skip(bytes_before_stride);
            in_.skip(vertex_count * in_.read<std::uint32_t>());
            return read_matrices(bones, 0);
        }
        throw FormatError(Fault::unsupported, header.at(), "the skin is native to platform {}, which animc cannot read",
                          platform);
    }

    void read_atomic(std::uint32_t version) {
        find(ChunkType::atomic);
        const Chunk header = find(ChunkType::structure);
        const auto frame = in_.read<std::uint32_t>();
        std::size_t geometry = in_.read<std::uint32_t>();
        in_.seek(header.end);
        if (version < 0x30400) {
            geometry = skin_of_geometry_.size();
            read_geometry();
        }
        read_extension([&](const Chunk& plugin) {
            if (plugin.type == ChunkType::skin && plugin.end - plugin.begin > 4 && version < 0x31000) {
                throw FormatError(Fault::unsupported, plugin.at(), "a skin stored in an atomic is too old to read");
            }
        });
        if (geometry < skin_of_geometry_.size() && skin_of_geometry_[geometry] && frame < clump_.frames.size()) {
            clump_.skins[*skin_of_geometry_[geometry]].frame = frame;
        }
    }

    std::string_view bytes_;
    ByteReader& in_;

    Clump clump_;
    std::vector<std::optional<std::size_t>> skin_of_geometry_;
};

/// The next clump, past other chunks. Padding and stale bytes end the search quietly.
std::optional<Chunk> next_clump(ByteReader in) {
    while (in.remaining() >= chunk_header_size) {
        const Chunk chunk = read_chunk(in);
        if (chunk.type == ChunkType::none || !chunk.has_known_version()) {
            break;
        }
        if (chunk.type == ChunkType::clump) {
            return chunk;
        }
        in.seek(chunk.end);
    }
    return std::nullopt;
}

} // namespace

std::vector<Clump> parse_dff(std::string_view bytes, FormatErrors& errors) {
    std::vector<Clump> clumps;
    ByteReader in(bytes, "a chunk");
    while (const std::optional<Chunk> clump = next_clump(in)) {
        in.seek(clump->begin);
        // A file cut from an archive may end in the first part of some other model.
        if (!clumps.empty() && clump->end > bytes.size() + chunk_header_size) {
            errors.push_back(irregular(clump->at(), "a clump that the file cuts short is left out"));
            break;
        }
        clumps.push_back(ClumpParser(bytes, in).parse(*clump));
    }
    if (clumps.empty()) {
        throw FormatError(Fault::foreign, {}, "it holds no RenderWare clump");
    }
    return clumps;
}

} // namespace animc::renderware

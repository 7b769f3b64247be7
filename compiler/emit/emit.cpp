// Shares equal contents, cuts the rest into blocks, and writes the index in front of them.
#include "compiler/emit/emit.hpp"

#include "compiler/codec/playable.hpp"
#include "compiler/model/hash_index.hpp"
#include "runtime/format/hash.hpp"

#include <xxhash.h>

#include <cstring>
#include <numeric>

namespace animc {
namespace {

Digest digest_of(std::span<const std::byte> bytes, std::uint64_t seed) {
    const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed);
    return {hash.high64, hash.low64};
}

Digest digest_of(const Content& content) {
    return digest_of(content.bytes(), digest_of(std::as_bytes(content.parts()), 0).first);
}

/// Contents with the same leading table go into blocks together.
std::uint16_t family_of(const Content& content) {
    std::uint16_t lowest = UINT16_MAX;
    for (const Content::Part& part : content.parts()) {
        if (part.filter.form == pack::Form::sparse) {
            return part.table; // A block has one filter for all its pixels.
        }
        const bool is_shared = part.table < tables::omf_clip.id;
        lowest = is_shared ? lowest : std::min(lowest, part.table);
    }
    // A fighter's header is read with its moves.
    return lowest == tables::omf_bank.id ? tables::omf_clip.id : lowest;
}

pack::Summary summary_of(const Asset& asset) {
    const std::size_t baked =
        asset.kind == ANIMPACK_MOTION ? codec::baked_size(asset.content.rows(tables::coded_keys)) : 0;
    return {asset.kind, to_u32(asset.content.bytes().size() + baked)};
}

Content catalog_item(const Asset& asset) {
    Content item;
    item.reserve(sizeof(pack::Summary) + asset.name.size() + 4);
    item.add_row(tables::summary, summary_of(asset));
    std::ranges::copy(asset.name, item.extend(tables::name, asset.name.size() + 1).begin());
    return item;
}

template <typename Value> void append(std::string& bytes, const Value& value, std::size_t size = sizeof(Value)) {
    bytes.append(reinterpret_cast<const char*>(&value), size);
}

std::uint64_t checksum(std::string_view bytes) {
    return pack::hash_bytes(std::as_bytes(std::span(bytes)));
}

/// Ids keep enough bytes that a name which is not in the pack matches one that is with a chance of at most 2^-32.
pack::Header header_for(std::size_t asset_count) {
    const auto bits = static_cast<unsigned>(std::bit_width(std::max<std::size_t>(asset_count, 2) - 1));
    pack::Header header{.asset_count = to_u32(asset_count)};
    header.id_width = bits <= 8 ? 5 : bits <= 12 ? 6 : bits <= 16 ? 7 : 8;
    header.number_width = bits <= 8 ? 1 : bits <= 16 ? 2 : 4;
    return header;
}

class Emitter {
public:
    Emitter(std::span<const Asset* const> assets, const EmitOptions& options)
        : assets_(assets), options_(options), facts_(assets.size()), contents_(assets.size()) {}

    EmittedPack run(const KnownBlocks& earlier, const ForEach& for_each) {
        for_each(assets_.size(), [this](std::size_t index) {
            const Asset& asset = *assets_[index];
            const Content& content = asset.content;
            const pack::Summary summary = summary_of(asset);
            // Only a stored block holds a motion's baked keys.
            const std::size_t size = options_.store ? summary.size : content.bytes().size();
            facts_[index] = {.id = pack::hash_name(asset.name),
                             .catalog_digest =
                                 digest_of(std::as_bytes(std::span(asset.name)), std::bit_cast<std::uint64_t>(summary)),
                             .digest = digest_of(content),
                             .catalog_size = sizeof(pack::Summary) + asset.name.size() + 2 * sizeof(std::uint32_t),
                             .size = size + sizeof(std::uint32_t) * content.parts().size(),
                             .family = family_of(content)};
        });
        for_each(2, [this](std::size_t half) { half == 0 ? cut_into_blocks() : index_names(); });

        // The largest go first, so that no thread is left with one at the end.
        std::vector<EncodedBlock> blocks(block_sizes_.size());
        std::vector<std::size_t> order = indices(blocks.size());
        std::ranges::stable_sort(order, std::greater(), [this](std::size_t block) { return block_sizes_[block]; });
        for_each(blocks.size(), [&](std::size_t place) { blocks[order[place]] = encode(order[place], earlier); });
        const auto is_new = [&earlier](const EncodedBlock& block) { return !earlier.contains(block.key); };
        EmittedPack pack{.encoded_count = static_cast<std::size_t>(std::ranges::count_if(blocks, is_new)),
                         .blocks = std::move(blocks)};
        assemble(pack);
        return pack;
    }

private:
    struct Facts {
        animpack_id id = 0;
        Digest catalog_digest, digest;
        std::size_t catalog_size = 0, size = 0;
        std::uint16_t family = 0;
    };

    static std::vector<std::size_t> indices(std::size_t count) {
        std::vector<std::size_t> all(count);
        std::iota(all.begin(), all.end(), 0);
        return all;
    }

    [[nodiscard]] EncodedBlock encode(std::size_t block, const KnownBlocks& earlier) const {
        const std::size_t first = first_items_[block];
        const std::size_t count = first_items_[block + 1] - first;
        const std::optional<int> level = options_.store ? std::nullopt : std::optional(options_.profile.level);
        const Digest key = digest_of(std::as_bytes(std::span(item_digests_).subspan(first, count)),
                                     static_cast<std::uint64_t>(level.value_or(0)));
        if (const auto known = earlier.find(key); known != earlier.end()) {
            return known->second;
        }
        const bool holds_names = first < assets_.size();
        std::vector<Content> names(holds_names ? count : 0);
        std::vector<const Content*> items;
        for (const std::size_t asset : std::span(items_).subspan(first, count)) {
            items.push_back(holds_names ? &(names[items.size()] = catalog_item(*assets_[asset]))
                                        : &assets_[asset]->content);
        }
        EncodedBlock encoded = encode_block(items, level);
        encoded.key = key;
        return encoded;
    }

    /// A block ends after an item whose name's hash says so, at odds in proportion to the item's size. So an edit
    /// seldom moves a cut, and never one far away.
    void add_item(std::size_t asset, const Digest& digest, std::size_t size, std::uint16_t family) {
        // Coded keys share next to nothing, so larger blocks of them would only slow a first use.
        constexpr int most_motion_kib = 64;
        const int kib = options_.profile.block_kib;
        const auto target =
            static_cast<std::size_t>(family == tables::motion.id ? std::min(kib, most_motion_kib) : kib) * 1024;

        if (block_is_complete_ || family != block_family_ || size >= 2 * target) {
            first_items_.push_back(items_.size());
            block_sizes_.push_back(0);
            block_family_ = family;
        }
        items_.push_back(asset);
        item_digests_.push_back(digest);
        const std::size_t filled = block_sizes_.back() += size;
        block_is_complete_ = filled >= 2 * target || (filled >= target / 2 && facts_[asset].id % (target / 2) < size);
    }

    void cut_into_blocks() {
        items_.reserve(2 * assets_.size());
        item_digests_.reserve(2 * assets_.size());
        for (std::size_t asset = 0; asset < assets_.size(); ++asset) {
            add_item(asset, facts_[asset].catalog_digest, facts_[asset].catalog_size, 0);
        }
        add_contents();
        first_items_.push_back(items_.size());
    }

    void add_contents() {
        std::vector<std::size_t> order = indices(assets_.size());
        const auto family = [this](std::size_t asset) { return facts_[asset].family; };
        if (!std::ranges::is_sorted(order, {}, family)) {
            std::ranges::stable_sort(order, {}, family);
        }
        HashIndex stored(assets_.size());
        for (const std::size_t asset : order) {
            const Facts& facts = facts_[asset];
            const std::optional<std::uint32_t> twin = stored.find(
                facts.digest.first, [&](std::uint32_t other) { return facts_[other].digest == facts.digest; });
            contents_[asset] = twin ? contents_[*twin] : to_u32(items_.size() - assets_.size());
            if (!twin) {
                stored.add(facts.digest.first, asset);
                add_item(asset, facts.digest, facts.size, facts.family);
            }
        }
    }

    void index_names() {
        const pack::Header header = header_for(assets_.size());
        std::vector<std::pair<animpack_id, std::uint32_t>> by_id;
        by_id.reserve(facts_.size());
        for (const Facts& facts : facts_) {
            by_id.emplace_back(facts.id >> (64 - 8 * header.id_width), by_id.size());
        }
        std::ranges::sort(by_id);
        if (const auto twin = std::ranges::adjacent_find(by_id, {}, &decltype(by_id)::value_type::first);
            twin != by_id.end()) {
            throw std::runtime_error(fmt::format("the names `{}` and `{}` have the same id; rename one",
                                                 assets_[twin[0].second]->name, assets_[twin[1].second]->name));
        }
        for (const auto& [id, asset] : by_id) {
            append(name_index_, id, header.id_width);
            append(name_index_, asset, header.number_width);
        }
    }

    /// The start of a skippable frame around a stored block, padded so that the block is aligned in the file.
    static void begin_stored_frame(std::size_t block_size, std::string& file) {
        const std::size_t content_start = file.size() + sizeof(pack::SkippableFrame);
        append(file, pack::SkippableFrame{.size = to_u32(pack::aligned(content_start) - content_start + block_size)});
        file.resize(pack::aligned(content_start));
    }

    void assemble(EmittedPack& emitted) const {
        pack::Header header = header_for(assets_.size());
        header.block_count = to_u32(emitted.blocks.size());
        const std::size_t index_end = sizeof header + pack::index_size(header);
        std::string& file = emitted.bytes;
        file.reserve(std::accumulate(emitted.blocks.begin(), emitted.blocks.end(), index_end,
                                     [](std::size_t size, const EncodedBlock& block) {
                                         return size + block.frame.size() + 2 * pack::alignment;
                                     }));
        file.resize(index_end);
        std::string index;
        auto first_item = first_items_.begin();
        for (const EncodedBlock& block : emitted.blocks) {
            const std::size_t offset = file.size();
            if (options_.store) {
                begin_stored_frame(block.frame.size(), file);
            }
            file += block.frame;
            append(index, pack::BlockEntry{offset, checksum(std::string_view(file).substr(offset)),
                                           to_u32(file.size() - offset), block.decoded_size, to_u32(*first_item++),
                                           options_.store ? pack::Encoding::stored : pack::Encoding::zstd});
        }
        index += name_index_;
        for (const std::uint32_t content : contents_) {
            append(index, content, header.number_width);
        }
        header.frame.size = to_u32(index_end - sizeof header.frame);
        header.file_size = file.size();
        header.index_checksum = checksum(index);
        header.header_checksum =
            pack::hash_bytes(std::as_bytes(std::span(&header, 1)).first(offsetof(pack::Header, header_checksum)));
        std::memcpy(file.data(), &header, sizeof header);
        file.replace(sizeof header, index.size(), index);
    }

    std::span<const Asset* const> assets_;
    const EmitOptions& options_;
    std::vector<Facts> facts_;
    std::vector<std::uint32_t> contents_; // each asset's item, counted from the first content
    std::string name_index_;
    std::vector<std::size_t> items_; // the asset that each names or holds
    std::vector<Digest> item_digests_;
    std::vector<std::size_t> first_items_, block_sizes_;
    std::uint16_t block_family_ = 0;
    bool block_is_complete_ = true;
};

} // namespace

EmittedPack emit_pack(std::span<const Asset* const> assets, const EmitOptions& options, const KnownBlocks& earlier,
                      const ForEach& for_each) {
    return Emitter(assets, options).run(earlier, for_each);
}

} // namespace animc

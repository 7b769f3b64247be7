#include "formats/oni/binary.hpp"

#include "formats/oni/binary_animation.hpp"

namespace animc::oni {
namespace {

constexpr std::size_t version_offset = 8;
constexpr std::size_t header_size = 0x40;

std::string_view version_of(std::string_view bytes) {
    return bytes.substr(std::min(bytes.size(), version_offset), 4);
}

struct Descriptor {
    std::array<char, 4> reversed_tag;
    std::uint32_t data_offset, name_offset, size, flags;

    [[nodiscard]] std::string tag() const { return {reversed_tag.rbegin(), reversed_tag.rend()}; }
    [[nodiscard]] bool is_unnamed() const { return (flags & 1U) != 0; }
    [[nodiscard]] bool is_placeholder() const { return (flags & 2U) != 0 || size == 0 || data_offset == 0; }
};

class Parser {
public:
    Parser(std::string_view bytes, std::string_view stem, const std::function<std::string_view()>& level_raw)
        : bytes_(bytes), stem_(stem), level_raw_(level_raw), is_level_(is_level_file(bytes)) {
        ByteReader in(bytes, "the header", 0x14);
        const auto count = in.read<std::uint32_t>();
        in.seek(0x20);
        const auto [data, data_size, names, names_size, raw, raw_size] = in.read<std::array<std::uint32_t, 6>>();
        data_offset_ = data;
        names_offset_ = names;
        if (!is_level_) {
            raw_ = bytes.substr(std::min<std::size_t>(raw, bytes.size()));
        }
        in.describe("the list of instances");
        in.seek(header_size);
        descriptors_ = in.array<Descriptor>(count);
        allowance_.add_file(bytes.size());
    }

    std::vector<Instance> parse(FormatErrors& errors) {
        for (std::size_t index = 0; index < descriptors_.size() && !allowance_.is_spent(); ++index) {
            if (!descriptors_[index].is_placeholder()) {
                collecting(errors, [&] { read_instance(index); });
            }
        }
        return std::move(instances_);
    }

private:
    void read_instance(std::size_t index) {
        const std::string tag = descriptors_[index].tag();
        if (tag == "TRAM") {
            if (!raw_) {
                raw_ = level_raw_();
                allowance_.add_file(raw_->size());
            }
            const auto read_link = [this](ByteReader& in) { return link(in); };
            instances_.emplace_back(read_animation(name_of(index), data_of(index), *raw_, read_link, allowance_));
        } else if (tag == "TRAC") {
            read_collection(index);
        } else if (tag == "TRBS") {
            ByteReader in = data_of(index);
            std::vector<Body> levels(5);
            std::ranges::generate(levels, [&] { return body(part(in, "TRCM")); });
            add_body_set(name_of(index), std::move(levels), instances_);
        } else if (tag == "TRCM" && has_own_name(index)) {
            add_body_set(name_of(index), {body(data_of(index))}, instances_);
        }
    }

    [[nodiscard]] bool is_subject(std::size_t index) const { return index == 0 && !is_level_; }
    [[nodiscard]] bool has_own_name(std::size_t index) const {
        return is_subject(index) || !descriptors_[index].is_unnamed();
    }

    [[nodiscard]] std::string name_of(std::size_t index) const {
        const Descriptor& descriptor = descriptors_[index];
        if (is_subject(index)) {
            return instance_name(descriptor.tag(), stem_);
        }
        if (descriptor.is_unnamed()) {
            return fmt::format("{}/{}-{}", instance_name("", stem_), descriptor.tag(), index);
        }
        ByteReader in(bytes_, "an instance's name", names_offset_ + descriptor.name_offset);
        constexpr std::size_t longest_name = 256;
        return std::string(in.text(std::clamp<std::size_t>(in.remaining(), 1, longest_name)));
    }

    [[nodiscard]] ByteReader data_of(std::size_t index) const {
        return {bytes_, "an instance", data_offset_ + descriptors_[index].data_offset};
    }

    [[nodiscard]] std::optional<std::size_t> link_target(ByteReader& in) const {
        const Span at = in.here();
        const auto link = in.read<std::uint32_t>();
        if (link >> 8U >= descriptors_.size()) {
            throw malformed(at, "a link leads to instance {} of {}", link >> 8U, descriptors_.size());
        }
        return link == 0 ? std::nullopt : std::optional(link >> 8U);
    }

    [[nodiscard]] Link link(ByteReader& in) const {
        const Span at = in.here();
        const std::optional<std::size_t> target = link_target(in);
        return {target ? name_of(*target) : "", "", at};
    }

    /// Follows a link to a piece of a body, which must be in this file.
    [[nodiscard]] ByteReader part(ByteReader& in, std::string_view tag) const {
        const Span at = in.here();
        const std::optional<std::size_t> target = link_target(in);
        if (!target || descriptors_[*target].tag() != tag || descriptors_[*target].is_placeholder()) {
            throw malformed(at, "the body's {} is not in this file", tag);
        }
        return data_of(*target);
    }

    std::uint16_t array_count(ByteReader& in) {
        in.skip(0x16);
        const Span at = in.here();
        const auto count = in.read<std::uint16_t>();
        allowance_.spend(count, at);
        return count;
    }

    void read_collection(std::size_t index) {
        ByteReader in = data_of(index);
        Collection collection{name_of(index), {}, {}, in.here()};
        ByteReader header = in;
        header.skip(0x10);
        collection.parent = link(header);
        for (std::uint16_t left = array_count(in); left > 0; --left) {
            const auto weight = in.read<std::uint16_t>();
            in.skip(6);
            collection.entries.push_back({weight, link(in)});
        }
        instances_.emplace_back(std::move(collection));
    }

    [[nodiscard]] Body body(ByteReader in) {
        Body result;
        result.at = in.here();
        in.skip(0x58);
        ByteReader translations = part(in, "TRTA");
        ByteReader parts = part(in, "TRIA");
        result.translations = translations.array<Vector3>(array_count(translations));
        for (std::uint16_t left = array_count(parts); left > 0; --left) {
            Body::Part& entry = result.parts.emplace_back();
            entry.at = parts.here();
            parts.into(entry.parent, entry.child, entry.sibling);
            parts.skip(1);
        }
        return result;
    }

    std::string_view bytes_, stem_;
    const std::function<std::string_view()>& level_raw_;
    bool is_level_;
    std::size_t data_offset_ = 0, names_offset_ = 0;
    std::optional<std::string_view> raw_;
    std::vector<Descriptor> descriptors_;
    std::vector<Instance> instances_;
    Allowance allowance_;
};

} // namespace

bool is_level_file(std::string_view bytes) {
    return version_of(bytes) == "13RV";
}

std::vector<Instance> parse_binary(std::string_view bytes, std::string_view stem,
                                   const std::function<std::string_view()>& level_raw, FormatErrors& errors) {
    if (version_of(bytes) == "VR31") {
        throw FormatError(Fault::unsupported, {}, "this is a big-endian level file from a PowerPC Mac");
    }
    if (version_of(bytes) != "23RV" && !is_level_file(bytes)) {
        throw FormatError(Fault::foreign, {}, "it is not an Oni instance file");
    }
    return Parser(bytes, stem, level_raw).parse(errors);
}

} // namespace animc::oni

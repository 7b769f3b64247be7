#include "formats/common/json_scanner.hpp"

#include "formats/common/json.hpp"

#include <rapidjson/memorystream.h>

#include <array>
#include <limits>

namespace animc {
namespace {

using Type = JsonValue::Type;

constexpr std::string_view every_item = "[]";
constexpr std::string_view every_key = "*";

} // namespace

void JsonValue::expect(Type wanted) const {
    constexpr std::array names{"null", "true or false", "a number", "a string", "a list", "an object"};
    if (type != wanted) {
        throw malformed(at, "expected {}", names[static_cast<std::size_t>(wanted)]);
    }
}

bool JsonValue::boolean() const {
    expect(Type::boolean);
    return amount != 0;
}

float JsonValue::number() const {
    expect(Type::number);
    constexpr double largest = std::numeric_limits<float>::max();
    return std::abs(amount) <= largest ? static_cast<float>(amount) : std::numeric_limits<float>::quiet_NaN();
}

std::uint32_t JsonValue::whole_number() const {
    constexpr double largest = std::numeric_limits<std::uint32_t>::max();
    if (type != Type::number || !(amount >= 0 && amount <= largest) || static_cast<std::uint32_t>(amount) != amount) {
        throw malformed(at, "expected a whole number from 0 to {}", largest);
    }
    return static_cast<std::uint32_t>(amount);
}

std::string_view JsonValue::text() const {
    expect(Type::string);
    return characters;
}

/// Follows RapidJSON's events through the tree of steps. A null step is a value that nobody asked for.
class JsonScanner::Handler : public rapidjson::BaseReaderHandler<> {
public:
    Handler(const Step& root, std::string_view text, std::size_t offset)
        : stream(text.data(), text.size()), text_(text), offset_(offset), step_(&root) {}

    rapidjson::MemoryStream stream;

    bool Null() { return is_in_list() ? visit(Type::null) : pass(); }
    bool Bool(bool value) { return visit(Type::boolean, value ? 1 : 0); }
    bool Int(int value) { return Double(value); }
    bool Uint(unsigned value) { return Double(value); }
    bool Int64(std::int64_t value) { return Double(static_cast<double>(value)); }
    bool Uint64(std::uint64_t value) { return Double(static_cast<double>(value)); }
    bool Double(double value) { return visit(Type::number, value); }
    bool String(const char* text, std::size_t size, bool /*copy*/) { return visit(Type::string, 0, {text, size}); }
    bool StartObject() { return open(Type::object); }
    bool StartArray() { return open(Type::list); }
    bool EndObject(std::size_t /*count*/) { return close(); }
    bool EndArray(std::size_t /*count*/) { return close(); }

    bool Key(const char* text, std::size_t size, bool /*copy*/) {
        const std::string_view key(text, size);
        step_ = nullptr;
        if (const Step* object = open_[depth_ - 1]) {
            for (const Step& field : object->next) {
                if (field.key == every_key) {
                    field.read({Type::string, 0, key, last_token()});
                } else if (field.key == key) {
                    step_ = &field;
                    break;
                }
            }
        }
        return pass();
    }

private:
    [[nodiscard]] bool is_in_list() const { return step_ != nullptr && step_->key == every_item; }

    [[nodiscard]] Span last_token() const {
        std::size_t start = passed_;
        while (text_[start] == ':' || text_[start] == ',' || is_blank(text_[start])) {
            ++start;
        }
        return {offset_ + start, stream.Tell() - start};
    }

    bool pass() {
        passed_ = stream.Tell();
        return true;
    }

    bool visit(Type type, double amount = 0, std::string_view characters = {}) {
        if (step_ != nullptr) {
            const JsonValue value{type, amount, characters, last_token()};
            if (!step_->next.empty()) {
                value.expect(step_->next[0].key == every_item ? Type::list : Type::object);
            }
            if (step_->read) {
                step_->read(value);
            }
        }
        return pass();
    }

    bool open(Type type) {
        if (depth_ == deepest_json) {
            return false;
        }
        visit(type);
        open_[depth_++] = step_;
        step_ = type == Type::list && step_ != nullptr && !step_->next.empty() ? step_->next.data() : nullptr;
        return true;
    }

    bool close() {
        step_ = open_[--depth_];
        return pass();
    }

    std::string_view text_;
    std::size_t offset_;
    std::size_t passed_ = 0; // the end of the token before
    const Step* step_;       // of the next value
    std::array<const Step*, deepest_json> open_{};
    std::size_t depth_ = 0;
};

void JsonScanner::on(std::string_view path, Read read) {
    Step* step = &root_;
    while (!path.empty()) {
        const std::string_view key = path.substr(0, path.find_first_of(".[", 1));
        path.remove_prefix(key.size());
        path.remove_prefix(path.starts_with('.') ? 1 : 0);
        const auto known = std::ranges::find(step->next, key, &Step::key);
        step = known != step->next.end() ? &*known : &step->next.emplace_back(Step{key, {}, {}});
    }
    step->read = std::move(read);
}

void JsonScanner::scan(std::string_view text, std::size_t offset) const {
    Handler handler(root_, text, offset);
    // Python's writer spells NaN and Infinity, which do no harm in values that are not read.
    const rapidjson::ParseResult result =
        rapidjson::Reader().Parse<rapidjson::kParseNanAndInfFlag>(handler.stream, handler);
    if (result.IsError()) {
        throw json_syntax_error(result.Code(), offset + result.Offset());
    }
}

} // namespace animc

#include "formats/common/yaml_tree.hpp"

#include "formats/common/text.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <array>
#include <sstream>
#include <utility>

namespace animc {
namespace {

using Kind = YamlNode::Kind;

constexpr std::size_t largest_text = 16 << 20;
constexpr std::size_t deepest_nesting = 100;

Span span_of(const YAML::Mark& mark) {
    return {static_cast<std::size_t>(std::max(mark.pos, 0)), 1};
}

/// yaml-cpp takes a lone CR for text, so a comment would run to the end of the file.
std::string with_line_feeds(std::string_view text) {
    std::string result(text);
    for (std::size_t at = 0; (at = result.find('\r', at)) != std::string::npos; ++at) {
        result[at] = result[at + 1] == '\n' ? '\r' : '\n';
    }
    return result;
}

/// For slips that yaml-cpp's messages do not name. It may notice one a line late.
std::string_view likely_cause(std::string_view text, std::size_t offset) {
    if (text.find_first_of("*?", offset) == offset) {
        return "; if this is a glob or other text, put it in quotes";
    }
    std::array<std::string_view, 2> lines;
    for (std::string_view rest = text; !rest.empty() && text.size() - rest.size() <= offset;) {
        lines = {lines[1], take_line(rest)};
    }
    for (const std::string_view line : lines) {
        if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos) {
            return "; indent with spaces, not tabs";
        }
        if (line.find("\xC2\xA0") != std::string_view::npos) {
            return "; there is a no-break space on this line or the one before";
        }
    }
    return "";
}

class TreeBuilder final : public YAML::EventHandler {
public:
    std::deque<YamlNode> nodes;

    void OnDocumentStart(const YAML::Mark& mark) override {
        if (mark.pos == std::exchange(last_start_, mark.pos)) {
            throw malformed(span_of(mark), "the YAML cannot be read: nothing can follow here");
        }
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add(Kind::null, mark, anchor); }
    void OnAlias(const YAML::Mark&, YAML::anchor_t anchor) override { attach(*anchors_.at(anchor)); }
    void OnScalar(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor, const std::string& text) override {
        add(Kind::scalar, mark, anchor).scalar = text;
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value) override {
        open(Kind::list, mark, anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value) override {
        open(Kind::map, mark, anchor);
    }
    void OnSequenceEnd() override { open_.pop_back(); }
    void OnMapEnd() override { open_.pop_back(); }

private:
    void attach(const YamlNode& node) {
        if (!open_.empty()) {
            open_.back()->children.push_back(&node);
        }
    }

    YamlNode& add(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        if (open_.empty() && !nodes.empty() && kind != Kind::null) {
            throw malformed(span_of(mark), "a second YAML document starts here, and only one is read");
        }
        YamlNode& node = nodes.emplace_back(YamlNode{kind, span_of(mark).offset, {}, {}});
        anchors_.resize(std::max(anchors_.size(), anchor + 1));
        anchors_[anchor] = &node;
        attach(node);
        return node;
    }

    void open(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        if (open_.size() == deepest_nesting) {
            throw FormatError(Fault::over_limit, span_of(mark), "the YAML is nested past the limit of {} levels",
                              deepest_nesting);
        }
        open_.push_back(&add(kind, mark, anchor));
    }

    std::vector<YamlNode*> open_;
    std::vector<const YamlNode*> anchors_;
    int last_start_ = -1;
};

} // namespace

std::deque<YamlNode> load_yaml(std::string_view text) {
    if (text.size() > largest_text) {
        throw FormatError(Fault::over_limit, {}, "the YAML is larger than the limit of {} bytes", largest_text);
    }
    std::istringstream stream(with_line_feeds(text));
    TreeBuilder builder;
    try {
        for (YAML::Parser parser(stream); parser.HandleNextDocument(builder);) {
        }
    } catch (const YAML::Exception& error) {
        const Span at = span_of(error.mark);
        throw malformed(at, "the YAML cannot be read: {}{}", error.msg, likely_cause(text, at.offset));
    }
    if (builder.nodes.empty()) {
        builder.nodes.emplace_back();
    }
    return std::move(builder.nodes);
}

} // namespace animc

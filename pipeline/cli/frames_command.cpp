#include "formats/common/glob.hpp"
#include "pipeline/cli/command.hpp"
#include "pipeline/inspect/frame_records.hpp"
#include "pipeline/inspect/frame_table.hpp"
#include "pipeline/output/terminal.hpp"

namespace animc {
namespace {

/// The clips and motions that the patterns match, or all, in the pack's order.
std::vector<animpack_asset> matching_moves(const PackFile& pack, std::span<const std::string> patterns) {
    std::vector<animpack_asset> moves;
    std::vector<std::string_view> names;
    std::vector<bool> has_matched(patterns.size());
    for (const animpack_asset asset : pack.select({})) {
        const animpack_info info = pack.describe(asset);
        if (!has_frame_data(info.kind)) {
            continue;
        }
        names.emplace_back(info.name);
        bool is_wanted = patterns.empty();
        for (std::size_t index = 0; index < patterns.size(); ++index) {
            if (any_covers(patterns.subspan(index, 1), info.name)) {
                has_matched[index] = is_wanted = true;
            }
        }
        if (is_wanted) {
            moves.push_back(asset);
        }
    }
    for (std::size_t index = 0; index < patterns.size(); ++index) {
        if (!has_matched[index]) {
            throw usage_error("no clip or motion matches `{}`{}", patterns[index], suggestion(patterns[index], names));
        }
    }
    return moves;
}

ExitStatus run_frames(const Arguments& arguments) {
    constexpr std::array<std::string_view, 4> formats{"text", "csv", "markdown", "json"};
    const std::string_view format = formats[arguments.choice("format", formats).value_or(0)];
    const PackFile pack(arguments.operands[0]);
    const bool only_attacks = arguments.has("attacks");
    std::vector<FrameData> moves;
    for (const animpack_asset asset : matching_moves(pack, std::span(arguments.operands).subspan(1))) {
        if (FrameData move = frame_data(pack, asset); !only_attacks || !move.hits.empty() || move.is_throw) {
            moves.push_back(std::move(move));
        }
    }
    if (format == "json") {
        Json json;
        json.object([&] {
            json.objects_field("moves", moves, [&](const FrameData& move) {
                frames_as_json(move, json);
                print_if_long(json);
            });
        });
        print(json.take());
    } else if (format == "text") {
        print(frames_as_text(moves, arguments.has("color") || wants_color(system::Stream::output)));
    } else {
        print(format == "csv" ? frames_as_csv(moves) : frames_as_markdown(moves));
    }
    return ExitStatus::success;
}

} // namespace

Command frames_command() {
    return {"frames",
            "PACK [PATTERN...]",
            "Print frame data: startup, active, recovery, damage and advantage",
            "animc frames game.animpack 'hero/*' --attacks",
            1,
            Command::any_number,
            {{"format", "text|csv|markdown|json", "The form of the table (default: text)"},
             {"attacks", "", "Leave out what neither hits nor throws"},
             {"color", "", "Draw the timeline bars even if the output is not a terminal"}},
            run_frames};
}

} // namespace animc

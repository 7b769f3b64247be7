#include "pipeline/cli/command.hpp"
#include "pipeline/inspect/frame_records.hpp"
#include "pipeline/inspect/frame_table.hpp"
#include "pipeline/output/terminal.hpp"

namespace animc {
namespace {

ExitStatus run_frames(const Arguments& arguments) {
    constexpr std::array<std::string_view, 4> formats{"text", "csv", "markdown", "json"};
    const std::string_view format = formats[arguments.choice("format", formats).value_or(0)];
    const PackFile pack(arguments.operands[0]);
    const bool only_attacks = arguments.has("attacks");
    std::vector<FrameData> moves;
    for (const animpack_asset asset : pack.select(std::span(arguments.operands).subspan(1))) {
        if (!has_frame_data(pack.describe(asset).kind)) {
            continue;
        }
        if (FrameData move = frame_data(pack, asset); !only_attacks || !move.hits.empty() || move.is_throw) {
            moves.push_back(std::move(move));
        }
    }
    if (moves.empty()) {
        print_error(only_attacks ? "animc: found nothing that hits or throws\n" : "animc: found no clip or motion\n");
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

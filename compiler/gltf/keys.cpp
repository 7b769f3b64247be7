#include "compiler/gltf/keys.hpp"

namespace animc::gltf {

AccessorReader::LoadFile buffer_files(Compilation& compilation, const Reporter& report) {
    return [&compilation, report,
            by_path = std::map<std::string, std::string_view>()](const Located<std::string>& uri) mutable {
        const std::string path = percent_decoded(uri.value);
        if (path.find("://") != std::string::npos || path.find('\0') != std::string::npos) {
            throw FormatError(Fault::unsupported, uri.at, "a buffer's `uri` must be a path or a `data:` URI");
        }
        // Some exporters write a file's name as it is, `%` and all.
        const std::optional<File> file = compilation.require_file(report, uri.at, {{path, uri.value}});
        if (!file) {
            throw Reported();
        }
        return by_path.emplace(file->path, file->bytes).first->second;
    };
}

void read_channel(const Document& document, const Animation& animation, const AnimationChannel& channel,
                  AccessorReader& accessors, const Reporter& report, TrackDraft& track) {
    const Sampler& sampler = item(animation.samplers, channel.sampler, "sampler", channel.at);
    const auto read_keys = [&]<typename Value>(std::string_view role, Channel<Value>& keys) {
        if (!keys.times.empty()) {
            report(Rule::irregular, channel.at, "an earlier channel gives `{}` its {} too; this one replaces it",
                   document.nodes[*channel.node].name, role);
        }
        document.refuse_extensions_of(sampler.at);
        keys.interpolation = sampler.interpolation;
        keys.times = accessors.read<float>(sampler.input, "times", sampler.at);
        keys.values = accessors.read<Value>(sampler.output, role, sampler.at);
        const std::size_t needed = keys.times.size() * (sampler.interpolation == Interpolation::cubic ? 3 : 1);
        if (keys.values.size() != needed) {
            throw malformed(sampler.at, "the sampler has {}, which need {} {}, not {}",
                            counted(keys.times.size(), "time"), needed, role, keys.values.size());
        }
    };
    if (channel.property == Property::rotation) {
        read_keys("rotations", track.rotation);
    } else if (channel.property == Property::translation) {
        read_keys("translations", track.translation);
    } else {
        read_keys("scales", track.scale);
    }
}

} // namespace animc::gltf

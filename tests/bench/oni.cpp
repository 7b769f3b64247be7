// Beside OniSplit.
#include "tests/bench/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

namespace animc::bench {
namespace {

/// Changes a digit of every key, since animc would otherwise store and compress equal copies only once.
std::string with_other_keys(std::string xml, std::mt19937& random) {
    for (std::size_t end = 0; (end = xml.find("Key>\n", end + 1)) != std::string::npos;) {
        const std::size_t digit = xml.rfind('<', end) - 1;
        const std::size_t point = xml.rfind('.', digit);
        xml[point + 1] = static_cast<char>('0' + random() % 10);
    }
    return xml;
}

} // namespace

void bench_oni(const Setup& setup) {
    if (setup.corpus.empty() || setup.onisplit.empty()) {
        skip("1,000 TRAMs from XML", "needs --corpus and --onisplit");
        return;
    }
    Words samples;
    for (const fs::path& file : fs::directory_iterator(setup.corpus / "oni/xml-in")) {
        if (file.filename().string().starts_with("TRAM")) {
            samples.push_back(read(file));
        }
    }
    std::ranges::sort(samples);
    std::mt19937 random(1);
    const fs::path sources = setup.scratch / "xml";
    for (std::size_t index = 0; index < 1000; ++index) {
        write(sources / fmt::format("TRAMmove{}.xml", index), with_other_keys(samples[index % samples.size()], random));
    }
    const fs::path output = setup.scratch / "out";
    const Words ours = animc({"build", sources, "-o", output / "moves.animpack"});
    const Words theirs{"mono", setup.onisplit, "-create", output, sources / "*.xml"};
    const auto cold = [&](const Words& command) {
        fs::remove_all(output);
        return command;
    };
    row("1,000 TRAMs from XML, cold default build", "OniSplit `-create`",
        compare(
            9, [&] { return run(cold(ours)); }, [&] { return run(cold(theirs)); }),
        {0.1});
    row("... its peak memory", "the same", {peak_bytes(setup, cold(ours)), peak_bytes(setup, cold(theirs))}, {1},
        Unit::bytes);
}

} // namespace animc::bench

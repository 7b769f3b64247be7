// Oni's rules for picking moves and throws. docs/oni.md states them.
#include "runtime/playback/list.hpp"

#include <animpack.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <utility>

using animc::pack::List;

namespace {

constexpr float pi = std::numbers::pi_v<float>;

template <typename Entry>
std::span<const Entry> filed_under(std::span<const Entry> entries, std::uint16_t type, std::uint16_t state) {
    const auto is_before = [](const Entry& entry, std::uint64_t key) {
        return (std::uint64_t{entry.type} << 16U | entry.state) < key;
    };
    const std::uint64_t key = std::uint64_t{type} << 16U | state;
    const auto first = std::lower_bound(entries.begin(), entries.end(), key, is_before);
    return {first, std::lower_bound(first, entries.end(), key + 1, is_before)};
}

bool fits(std::uint16_t variant, std::uint16_t mask) {
    return (variant & ~mask) == 0;
}

/// One lookup in a moveset's chain of tables.
class Lookup {
public:
    Lookup(const animpack_moveset& moveset, std::uint16_t type, animpack_stance stance, std::uint16_t level)
        : exact_(filed_under(std::span(moveset.entries, moveset.entry_count), type, stance.state)),
          fallback_(filed_under(std::span(moveset.entries, moveset.entry_count), type, ANIMPACK_STATE_ANYTHING)),
          mask_(stance.variant), level_(level) {}

    /// The game recurses to the furthest table and falls back to `Anything` there. So only the furthest table that
    /// has anything can offer that state, and a nearer entry beats it unless it is less specific.
    [[nodiscard]] const animpack_entry* pick(std::uint32_t random) const {
        const animpack_entry* exact = most_specific(exact_, 0);
        const int furthest = furthest_table(fallback_);
        if (furthest > furthest_table(exact_)) {
            const animpack_entry* fallback = most_specific(fallback_, furthest);
            if (exact == nullptr || fallback->variant > exact->variant) {
                return draw(fallback_, *fallback, random);
            }
        }
        return exact == nullptr ? nullptr : draw(exact_, *exact, random);
    }

private:
    using Entries = std::span<const animpack_entry>;

    [[nodiscard]] bool allows(const animpack_entry& entry) const {
        return fits(entry.variant, mask_) && entry.first_level <= level_;
    }

    [[nodiscard]] int furthest_table(Entries entries) const {
        int furthest = -1;
        for (const animpack_entry& entry : entries) {
            furthest = allows(entry) ? std::max<int>(furthest, entry.table) : furthest;
        }
        return furthest;
    }

    [[nodiscard]] const animpack_entry* most_specific(Entries entries, int nearest_table) const {
        const animpack_entry* best = nullptr;
        for (const animpack_entry& entry : entries) {
            if (allows(entry) && entry.table >= nearest_table && (best == nullptr || entry.variant > best->variant)) {
                best = &entry;
            }
        }
        return best;
    }

    [[nodiscard]] const animpack_entry* draw(Entries entries, const animpack_entry& first, std::uint32_t random) const {
        const auto weight_of = [&](const animpack_entry& entry) -> std::uint64_t {
            return allows(entry) && entry.table == first.table && entry.variant == first.variant ? entry.weight : 0;
        };
        std::uint64_t total = 0;
        for (const animpack_entry& entry : entries) {
            total += weight_of(entry);
        }
        std::uint64_t left = total == 0 ? 0 : random % total;
        for (const animpack_entry& entry : entries) {
            if (left < weight_of(entry)) {
                return &entry;
            }
            left -= weight_of(entry);
        }
        return &first;
    }

    Entries exact_, fallback_;
    std::uint16_t mask_, level_;
};

animpack_stance in_combat(animpack_stance stance) {
    return {stance.state, static_cast<std::uint16_t>(stance.variant | ANIMPACK_VARIANT_COMBAT)};
}

/// The victim's animations for one query. Rival throws mostly share a few types, so answers are kept.
class Victims {
public:
    Victims(const animpack_moveset& moveset, const animpack_throw_query& query) : moveset_(moveset), query_(query) {}

    const animpack_entry* of_type(std::uint16_t type) {
        Answer& answer = answers_[type % answers_.size()];
        if (answer.type != type) {
            answer = {type, Lookup(moveset_, type, in_combat(query_.victim), query_.level).pick(query_.random)};
        }
        return answer.entry;
    }

private:
    struct Answer {
        int type = -1;
        const animpack_entry* entry = nullptr;
    };

    const animpack_moveset& moveset_;
    const animpack_throw_query& query_;
    std::array<Answer, 16> answers_;
};

/// The best-ranked throw among those that `reaches` accepts. The band's `from` is left at 0.
template <typename Reaches>
bool best_throw(const animpack_moveset& moveset, const animpack_throw_query& query, Victims& victims, Reaches reaches,
                animpack_throw_band& band) {
    std::uint32_t best_score = 0;
    for (const animpack_throw_entry& entry :
         filed_under(std::span(moveset.throws, moveset.throw_count), query.type, query.thrower.state)) {
        if (!fits(entry.variant, in_combat(query.thrower).variant) || !reaches(entry.reach)) {
            continue;
        }
        const animpack_entry* victim = victims.of_type(static_cast<std::uint16_t>(entry.data.victim_type));
        const std::uint32_t score = victim == nullptr ? 0 : std::uint32_t{victim->variant} << 16U | entry.variant;
        if (score > best_score) {
            best_score = score;
            band = {&entry, victim->motion, 0, entry.reach};
        }
    }
    return best_score > 0;
}

/// Calls `visit` on each band, outward, until it returns false.
template <typename Visit>
void walk_bands(const animpack_moveset& moveset, const animpack_throw_query& query, Visit visit) {
    Victims victims(moveset, query);
    float covered = -1;
    const auto reaches_further = [&covered](float reach) { return reach > covered; };
    for (animpack_throw_band band{}; best_throw(moveset, query, victims, reaches_further, band); covered = band.to) {
        band.from = std::max(covered, 0.0F);
        if (!visit(band)) {
            return;
        }
    }
}

/// The game compares squares, in single precision.
bool find_band(const animpack_moveset& moveset, const animpack_throw_query& query, float distance_squared,
               animpack_throw_band& found) {
    bool holds = false;
    walk_bands(moveset, query, [&](const animpack_throw_band& band) {
        holds = band.to * band.to >= distance_squared;
        found = holds ? band : found;
        return !holds;
    });
    return holds;
}

float distance_squared(const animpack_placement& a, const animpack_placement& b) {
    const float x = b.position[0] - a.position[0];
    const float y = b.position[1] - a.position[1];
    const float z = b.position[2] - a.position[2];
    return x * x + y * y + z * z;
}

float bearing(const animpack_placement& from, const animpack_placement& to) {
    const float x = to.position[0] - from.position[0];
    const float z = to.position[2] - from.position[2];
    return x == 0 && z == 0 ? from.facing : std::atan2(x, z);
}

/// It forgives rounding, which would otherwise put an angle right on the limit in or out by the compass heading.
bool is_within(float limit, float a, float b) {
    return std::abs(std::remainder(a - b, 2 * pi)) <= limit + 1e-5F;
}

struct Trigger {
    std::uint16_t move, from_front, from_behind;
};

// PunchForward, KickForward, RunPunch and RunKick, with the throws that replace them.
constexpr std::array<Trigger, 4> triggers{{{31, 106, 108}, {26, 107, 109}, {67, 110, 111}, {66, 112, 113}}};

} // namespace

animpack_asset animpack_find_move(const animpack_moveset* moveset, uint16_t type, animpack_stance stance,
                                  uint16_t level, uint32_t random) {
    const animpack_entry* entry = Lookup(*moveset, type, stance, level).pick(random);
    return entry == nullptr ? ANIMPACK_NONE : entry->motion;
}

size_t animpack_throw_bands(const animpack_moveset* moveset, const animpack_throw_query* query,
                            animpack_throw_band* bands, size_t capacity) {
    List list(bands, capacity);
    walk_bands(*moveset, *query, [&list](const animpack_throw_band& band) {
        list.add(band);
        return true;
    });
    return list.count();
}

bool animpack_find_throw(const animpack_moveset* moveset, const animpack_throw_query* query, float distance,
                         animpack_throw_band* band) {
    return find_band(*moveset, *query, distance * distance, *band);
}

animpack_throw_side animpack_side_for_throw(const animpack_placement* thrower, const animpack_placement* victim) {
    const bool in_range = distance_squared(*thrower, *victim) <= ANIMPACK_THROW_RANGE * ANIMPACK_THROW_RANGE;
    if (!in_range || !is_within(pi / 4, bearing(*thrower, *victim), thrower->facing)) {
        return ANIMPACK_OUT_OF_REACH;
    }
    return is_within(pi / 2, victim->facing, thrower->facing) ? ANIMPACK_FROM_BEHIND : ANIMPACK_FROM_FRONT;
}

bool animpack_choose_throw(const animpack_moveset* moveset, const animpack_throw_query* query,
                           const animpack_placement* thrower, const animpack_placement* victim,
                           animpack_throw_band* band) {
    const auto* trigger = std::ranges::find(triggers, query->type, &Trigger::move);
    const animpack_throw_side side = animpack_side_for_throw(thrower, victim);
    if (trigger == triggers.end() || side == ANIMPACK_OUT_OF_REACH) {
        return false;
    }
    animpack_throw_query throw_query = *query;
    throw_query.type = side == ANIMPACK_FROM_FRONT ? trigger->from_front : trigger->from_behind;
    return find_band(*moveset, throw_query, distance_squared(*thrower, *victim), *band);
}

void animpack_place_victim(const animpack_throw* throw_data, animpack_placement* thrower, animpack_placement* victim) {
    const float towards = bearing(*thrower, *victim);
    const float facing = towards < 0 ? towards + 2 * pi : towards;
    const auto [x, y, z] = throw_data->offset;
    thrower->facing = facing;
    victim->position[0] = thrower->position[0] + x * std::cos(facing) + z * std::sin(facing);
    victim->position[1] = thrower->position[1] + y;
    victim->position[2] = thrower->position[2] + z * std::cos(facing) - x * std::sin(facing);
    const float turned = facing + throw_data->angle;
    victim->facing = turned >= 2 * pi ? turned - 2 * pi : turned;
}

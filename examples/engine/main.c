/* Walks any pack and plays a little of each asset, as an engine would. */
#include <animpack.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { MOST_BONES = 256, STEPS_SHOWN = 24 };

static const char* name_of(const animpack* pack, animpack_asset asset) {
    animpack_info info;
    return animpack_describe(pack, asset, &info) == ANIMPACK_OK ? info.name : "?";
}

/* The same calls serve every clip and motion. */
static void show_combat(const animpack_timeline* timeline) {
    const double seconds = (double)timeline->length * timeline->tick_seconds;
    const size_t event_count = animpack_events_between(timeline, 0, seconds, NULL, 0);
    printf("  %.3f s%s, events: %zu\n  ", seconds, timeline->loop > 0 ? ", loops" : "", event_count);
    for (int step = 0; step < STEPS_SHOWN; ++step) {
        const double now = seconds * step / STEPS_SHOWN;
        animpack_combat combat;
        animpack_combat_at(timeline, now, &combat);
        if (animpack_hits_at(timeline, now, NULL, 0) > 0) {
            putchar('!');
        } else if (combat.flags & ANIMPACK_INVINCIBLE) {
            putchar('#');
        } else {
            putchar(combat.flags & ANIMPACK_CANCELABLE ? 'c' : '.');
        }
    }
    putchar('\n');
}

static void show_omf_sprites(const animpack_clip* clip) {
    animpack_omf_player player = animpack_omf_start();
    animpack_omf_step step;
    printf("  sprites ");
    for (int shown = 0; shown < STEPS_SHOWN && animpack_omf_tick(clip, &player, NULL, &step); ++shown) {
        putchar('A' + step.sprite);
    }
    putchar('\n');
}

static void show_sheet_frames(const animpack_clip* clip) {
    printf("  frames at");
    for (uint32_t frame = 0; frame < clip->frame_count; ++frame) {
        printf(" %d,%d", clip->sprite.frames[frame].x, clip->sprite.frames[frame].y);
    }
    putchar('\n');
}

static void show_pose(const animpack* pack, const animpack_motion* motion) {
    const animpack_asset asset = motion->skeleton;
    animpack_skeleton skeleton;
    if (animpack_get_skeleton(pack, asset, &skeleton) != ANIMPACK_OK || skeleton.bone_count > MOST_BONES) {
        return;
    }
    animpack_transform local[MOST_BONES];
    animpack_matrix model[MOST_BONES];
    animpack_sample_pose(motion, motion->duration_seconds / 2, local);
    animpack_model_matrices(&skeleton, local, model);
    const uint32_t last = skeleton.bone_count - 1;
    const float* origin = model[last].columns[3];
    printf("  halfway, %s of %s is at %.2f %.2f %.2f\n", animpack_string(skeleton.strings, skeleton.bones[last].name),
           name_of(pack, asset), origin[0], origin[1], origin[2]);
}

static animpack_status show_animation(const animpack* pack, animpack_asset asset) {
    animpack_timeline timeline;
    const animpack_status status = animpack_get_timeline(pack, asset, &timeline);
    if (status != ANIMPACK_OK) {
        return status;
    }
    show_combat(&timeline);
    if (timeline.kind == ANIMPACK_MOTION) {
        show_pose(pack, &timeline.as.motion);
    } else if (timeline.as.clip.is_omf) {
        show_omf_sprites(&timeline.as.clip);
    } else {
        show_sheet_frames(&timeline.as.clip);
    }
    return ANIMPACK_OK;
}

static animpack_status show_throws(const animpack* pack, animpack_asset asset) {
    animpack_moveset moveset;
    const animpack_status status = animpack_get_moveset(pack, asset, &moveset);
    const animpack_stance standing = {ANIMPACK_STATE_STANDING, 0};
    for (uint32_t index = 0; status == ANIMPACK_OK && index < moveset.throw_count; ++index) {
        const uint16_t type = moveset.throws[index].type;
        if (index > 0 && type == moveset.throws[index - 1].type) {
            continue;
        }
        const animpack_throw_query query = {type, standing, standing, ANIMPACK_ANY_LEVEL, 0};
        animpack_throw_band bands[8];
        const size_t count = animpack_throw_bands(&moveset, &query, bands, COUNT_OF(bands));
        for (size_t band = 0; band < count && band < COUNT_OF(bands); ++band) {
            printf("  from %g to %g, %s throws, and the victim plays %s\n", bands[band].from, bands[band].to,
                   name_of(pack, bands[band].entry->motion), name_of(pack, bands[band].victim_motion));
        }
    }
    return status;
}

static animpack_status show_image(const animpack* pack, animpack_asset asset) {
    animpack_image image;
    const animpack_status status = animpack_get_image(pack, asset, &image);
    if (status == ANIMPACK_OK && image.picture_count > 0) {
        printf("  pictures: %" PRIu32 ", the first of %" PRIu32 " x %" PRIu32 "\n", image.picture_count,
               image.pictures[0].width, image.pictures[0].height);
    }
    return status;
}

static animpack_status show_asset(const animpack* pack, animpack_asset asset) {
    animpack_info info;
    const animpack_status status = animpack_describe(pack, asset, &info);
    if (status != ANIMPACK_OK) {
        return status;
    }
    puts(info.name);
    switch (info.kind) {
    case ANIMPACK_CLIP:
    case ANIMPACK_MOTION: return show_animation(pack, asset);
    case ANIMPACK_MOVESET: return show_throws(pack, asset);
    case ANIMPACK_IMAGE: return show_image(pack, asset);
    default: return ANIMPACK_OK;
    }
}

int main(int argc, char** argv) {
    if (argc != 2) {
        fputs("usage: example_engine PACK\n", stderr);
        return 2;
    }
    animpack* pack = NULL;
    animpack_status status = animpack_open_file(argv[1], NULL, &pack);
    for (animpack_asset asset = 0; status == ANIMPACK_OK && asset < animpack_asset_count(pack); ++asset) {
        status = show_asset(pack, asset);
    }
    animpack_close(pack);
    if (status != ANIMPACK_OK) {
        fprintf(stderr, "%s: %s\n", argv[1], animpack_status_message(status));
        return EXIT_FAILURE;
    }
    puts("\nOn a timeline, ! hits, # is invincible and c can be cancelled.");
    return EXIT_SUCCESS;
}

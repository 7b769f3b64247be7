// The window, the keyboard and the clock.
#include "script.hpp"
#include "view.hpp"

#include <filesystem>

namespace sparring {
namespace {

struct Keys {
    SDL_Scancode left, right, punch, kick;
};

constexpr std::array<Keys, 2> keys{{{SDL_SCANCODE_A, SDL_SCANCODE_D, SDL_SCANCODE_F, SDL_SCANCODE_G},
                                    {SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_K, SDL_SCANCODE_L}}};

std::filesystem::file_time_type write_time(const char* path) {
    std::error_code missing;
    return std::filesystem::last_write_time(path, missing);
}

class Game {
public:
    Game(SDL_Renderer* renderer, const char* path, Pack pack)
        : renderer_(renderer), path_(path), written_(write_time(path)), pack_(std::move(pack)), view_(renderer, pack_),
          fight_(start(pack_)) {}

    void run() {
        double behind = 0;
        for (Uint32 last = SDL_GetTicks(); read_keys(); SDL_Delay(1)) {
            reload_if_changed();
            const Uint32 now = SDL_GetTicks();
            behind += std::min(0.1, (now - last) / 1000.0);
            last = now;
            while (behind >= step_seconds) {
                step(pack_, inputs_, fight_);
                behind -= step_seconds;
                for (Input& input : inputs_) {
                    input.punch = input.kick = false;
                }
            }
            view_.draw(pack_, fight_, shows_boxes_);
            SDL_RenderPresent(renderer_);
        }
    }

    /// Plays a script at once and saves its last picture.
    bool photograph(std::span<const Inputs> script, const char* path) {
        for (const Inputs& inputs : script) {
            step(pack_, inputs, fight_);
        }
        view_.draw(pack_, fight_, shows_boxes_);
        int width = 0;
        int height = 0;
        SDL_GetRendererOutputSize(renderer_, &width, &height);
        const std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> shot(
            SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_BGR24), SDL_FreeSurface);
        return shot && SDL_RenderReadPixels(renderer_, nullptr, shot->format->format, shot->pixels, shot->pitch) == 0 &&
               SDL_SaveBMP(shot.get(), path) == 0;
    }

private:
    /// The old pack stays open until the fight has moved over, and stays in use if the new one will not do.
    void reload_if_changed() {
        const auto written = write_time(path_);
        if (written == written_) {
            return;
        }
        written_ = written;
        if (std::optional<Pack> rebuilt = open_pack(path_)) {
            carry_over(pack_, *rebuilt, fight_);
            pack_ = std::move(*rebuilt);
            view_ = View(renderer_, pack_);
            std::fprintf(stderr, "reloaded %s\n", path_);
        }
    }

    void press(SDL_Scancode key) {
        for (std::size_t side = 0; side < keys.size(); ++side) {
            inputs_[side].punch |= key == keys[side].punch;
            inputs_[side].kick |= key == keys[side].kick;
        }
        shows_boxes_ ^= key == SDL_SCANCODE_TAB;
        if (key == SDL_SCANCODE_BACKSPACE) {
            fight_ = start(pack_);
        }
    }

    /// False once the player quits.
    bool read_keys() {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) {
                return false;
            }
            if (event.type == SDL_KEYDOWN && event.key.repeat == 0) {
                press(event.key.keysym.scancode);
            }
        }
        const Uint8* held = SDL_GetKeyboardState(nullptr);
        for (std::size_t side = 0; side < keys.size(); ++side) {
            inputs_[side].direction = held[keys[side].right] - held[keys[side].left];
        }
        return held[SDL_SCANCODE_ESCAPE] == 0;
    }

    SDL_Renderer* renderer_;
    const char* path_;
    std::filesystem::file_time_type written_;
    Pack pack_;
    View view_;
    Fight fight_;
    Inputs inputs_;
    bool shows_boxes_ = true;
};

int report_sdl_error() {
    std::fprintf(stderr, "sparring: %s\n", SDL_GetError());
    return 1;
}

int play(std::span<char*> arguments) {
    std::optional<Pack> pack = open_pack(arguments[0]);
    const auto script = arguments.size() > 1 ? read_script(arguments[1]) : std::vector<Inputs>{};
    if (!pack || !script) {
        return 1;
    }
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(stage_width * 4, stage_height * 4, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0) {
        return report_sdl_error();
    }
    SDL_SetWindowTitle(window, "Sparring: A D F G against Left Right K L. Tab shows boxes, Backspace restarts");
    SDL_RenderSetLogicalSize(renderer, stage_width, stage_height);
    Game game(renderer, arguments[0], std::move(*pack));
    if (arguments.size() > 1) {
        return game.photograph(*script, arguments[2]) ? 0 : report_sdl_error();
    }
    game.run();
    return 0;
}

} // namespace
} // namespace sparring

int main(int argc, char** argv) {
    if (argc != 2 && argc != 4) {
        std::fputs("usage: sparring PACK [SCRIPT SCREENSHOT.bmp]\n", stderr);
        return 2;
    }
    const int status = sparring::play({argv + 1, argv + argc});
    SDL_Quit();
    return status;
}

# Make finds an installed animc.mk by itself under /usr and /usr/local. Elsewhere, run `make -I PREFIX/include`.
include animc.mk

PROFILE ?= dev

.PHONY: all clean
all: build/game.animpack

$(call animc_pack,build/game.animpack,moves --profile $(PROFILE),build/moves.h)

clean:
	rm -rf build

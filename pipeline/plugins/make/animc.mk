# Builds animation packs with GNU Make 4.2 or later.
#
#   include animc.mk
#   $(call animc_pack,PACK,ARGUMENTS[,HEADER])
#
# adds a rule for PACK, and for HEADER if one is named. ARGUMENTS are the sources and options of `animc build`, as the
# shell reads them. Set ANIMC to use a program other than the animc on the PATH.

ANIMC ?= animc

animc_quote = '$(subst ','\'',$1)'
animc_differ = $(or $(subst $1,,$2),$(subst $2,,$1))
animc_is_missing = $(filter-out $(wildcard $1),$1)

# Hidden, so that writing there does not change a folder of sources.
animc_state = $(dir $1).animc-cache/make/$(notdir $1)

# All that shapes a pack besides its inputs. The folder is there because a depfile's paths are absolute.
animc_recipe = $(CURDIR) $(animc_program) $(animc_arguments_$1)
animc_program = $(shell ls -lLi --full-time "$$(command -v $(call animc_quote,$(ANIMC)))" 2>/dev/null)
animc_must_run = $(or $(call animc_is_missing,$2),$(if $(file <$(animc_state).d),,no-inputs),$\
                      $(call animc_differ,$(animc_recipe),$(file <$(animc_state).recipe)))

# Only a line that starts with + gets the jobserver, but such a line also runs under -n, -q and -t.
animc_share_jobs = $(if $(strip $(foreach flag,n q t,$(findstring $(flag),$(firstword -$(MAKEFLAGS))))),,+)

# The sed is there because a % would turn an input's empty rule into a pattern, and only Make reads its escape.
define animc_run
@rm -f $(animc_state).recipe
$(animc_share_jobs)$(call animc_quote,$(ANIMC)) build $(animc_arguments_$1) -o $1 --depfile $(animc_state).inputs
@sed '/^\/.*:$$/s/%/\\%/g' $(animc_state).inputs >$(animc_state).d
@printf %s $(call animc_quote,$(animc_recipe)) >$(animc_state).recipe
endef

define animc_rules
animc_arguments_$1 := $$2$(if $3, --header $3)
$1: $$(if $$(call animc_must_run,$1,$3),animc-always-run)
	$$(call animc_run,$1)
$(if $3,$3: $1 ;)
.PHONY: animc-always-run
-include $(animc_state).d
endef

animc_pack = $(eval $(call animc_rules,$(strip $1),,$(strip $3)))

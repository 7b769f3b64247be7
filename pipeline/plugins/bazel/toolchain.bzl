"""Gives the rules their animc."""

def _animc_toolchain(ctx):
    return [platform_common.ToolchainInfo(animc = ctx.attr.animc[DefaultInfo].files_to_run)]

animc_toolchain = rule(
    doc = "An animc for the execution platform. Its bytes are part of every action's cache key.",
    implementation = _animc_toolchain,
    attrs = {"animc": attr.label(mandatory = True, allow_single_file = True, executable = True, cfg = "exec")},
)

_LOCAL_BUILD = """\
load("{definitions}", "animc_toolchain")

animc_toolchain(name = "tool", animc = "bin/animc")

toolchain(name = "toolchain", toolchain = ":tool", toolchain_type = "{type}")
"""

def _animc_local_toolchain(ctx):
    program = ctx.which("animc")
    if not program:
        fail("animc is not on the PATH")
    ctx.symlink(program, "bin/animc")
    ctx.file("BUILD.bazel", _LOCAL_BUILD.format(definitions = Label(":toolchain.bzl"), type = Label(":toolchain_type")))

animc_local_toolchain = repository_rule(
    doc = "A repository whose `:toolchain` is the animc on this machine's PATH.",
    implementation = _animc_local_toolchain,
    environ = ["PATH"],
    local = True,
)

"""Builds animation packs: one action for each source, and one to link."""

_TOOLCHAIN = Label(":toolchain_type")

def _run(ctx, command, operands, options, inputs, outputs):
    arguments = ctx.actions.args().add(command).add_all(operands, format_each = "./%s")
    root = [".", ctx.label.workspace_root, ctx.label.package, ctx.attr.root]
    arguments.add("--root", "/".join([part for part in root if part]))
    arguments.add("--output", outputs[0]).add_all(options)
    if ctx.attr.profile:
        arguments.add("--profile", ctx.attr.profile)
    if ctx.attr.pack:
        arguments.add("--pack", ctx.attr.pack)

    # Bazel counts an action as one core.
    arguments.add("--jobs", "1")
    ctx.actions.run(
        executable = ctx.toolchains[_TOOLCHAIN].animc,
        arguments = [arguments],
        inputs = inputs + ctx.files.data + ctx.files.manifest,
        outputs = outputs,
        mnemonic = "Animc" + command.capitalize(),
        progress_message = "animc " + command + " %{output}",
        toolchain = _TOOLCHAIN,
    )

def _compile(ctx, source):
    if not source.is_source:
        fail("%s is generated, so it lies outside the root that asset names start from" % source.short_path)
    output = ctx.actions.declare_file("%s.objects/%s.animobj" % (ctx.label.name, source.path))
    _run(ctx, "compile", [source] + ctx.files.manifest, [] if ctx.attr.images else ["--no-images"], [source], [output])
    return output

def _animc_pack(ctx):
    objects = [_compile(ctx, source) for source in ctx.files.srcs]
    outputs = [ctx.actions.declare_file(ctx.label.name + ".animpack")]
    options = list(ctx.attr.link_options)
    if ctx.file.manifest:
        options += ["--manifest", ctx.file.manifest.path]
    if ctx.outputs.header:
        outputs.append(ctx.outputs.header)
        options += ["--header", ctx.outputs.header.path]

    # The link reads a source to show where a finding is.
    _run(ctx, "link", objects, options, objects + ctx.files.srcs, outputs)
    return [DefaultInfo(files = depset(outputs), runfiles = ctx.runfiles(outputs[:1]))]

animc_pack = rule(
    doc = "Makes NAME.animpack, with the bytes that `animc build` gives for the same sources.",
    implementation = _animc_pack,
    attrs = {
        "srcs": attr.label_list(allow_files = True, allow_empty = False, doc = "The sources."),
        "data": attr.label_list(allow_files = True, doc = "Files that the sources or the manifest refer to."),
        "manifest": attr.label(allow_single_file = True, doc = "An animc.yaml to take settings from."),
        "pack": attr.string(doc = "The manifest's pack to take settings from."),
        "root": attr.string(doc = "The folder, from the package, that asset names start from."),
        "profile": attr.string(doc = "dev, release or one of the manifest's."),
        "images": attr.bool(default = True, doc = "Whether the pack holds pixels."),
        "header": attr.output(doc = "A C header of asset ids to write."),
        "link_options": attr.string_list(doc = "More options for `animc link`."),
    },
    toolchains = [_TOOLCHAIN],
)

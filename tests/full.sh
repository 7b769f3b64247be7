# The steps of `./dev test --full`, which sources this file. Together they take about an hour on 2 cores.

# from_conda FOLDER ARGUMENT...: for what Debian lacks.
from_conda() {
    [[ ! -d $1/conda-meta ]] || return 0
    command -v micromamba >/dev/null || { echo "The full tests need micromamba." >&2; exit 2; }
    micromamba create -y -q -c conda-forge -p "$@"
}

# The usual tests, and those that need Bazel, actionlint, the glTF validator, ThreadSanitizer or a second build.
# TypeScript checks the types in the comments of the report's page.
step_all-tests() {
    local tools=$cache_folder/tools
    from_conda "$tools" actionlint bazel=7 nodejs
    [[ -x $tools/bin/tsc ]] ||
        PATH=$tools/bin:$PATH npm install --silent --global --prefix "$tools" gltf-validator typescript
    PATH=$tools/bin:$PATH tsc -p pipeline/report/page/jsconfig.json
    NODE_PATH=$tools/lib/node_modules PATH=$PATH:$tools/bin build/tests/animc_tests '~[.],[full]'
}

# The runtime's tests run under qemu, and start this machine's animc to make their packs.
step_arm64() {
    local libraries=$cache_folder/tools-arm64
    install_missing g++-aarch64-linux-gnu qemu-user
    from_conda "$libraries" --platform linux-aarch64 --no-deps zstd libpng zlib libzlib
    PKG_CONFIG_LIBDIR=$libraries/lib/pkgconfig cmake -S tests/arm64 -B build-arm64 -G Ninja --log-level=WARNING \
        -DANIMC_PROGRAM="$PWD/build/animc" >/dev/null
    cmake --build build-arm64 --parallel "$(nproc)"
    qemu-aarch64 -L /usr/aarch64-linux-gnu build-arm64/runtime_tests
}

print_coverage() {
    llvm-profdata merge --sparse "$1"/*.profraw -o "$1/all.profdata"
    echo "Lines that the tests run:"
    llvm-cov report -instr-profile "$1/all.profdata" build-sanitize/animc -object build-sanitize/tests/animc_tests 2>/dev/null |
        awk 'match($1, /^(\.\.\/)?(formats|compiler|pipeline|runtime)\//) {
                 folder = substr($1, 1, RLENGTH); sub(/^\.\.\//, "", folder); lines[folder] += $8; missed[folder] += $9
             }
             END { for (folder in lines) printf "  %-10s %.1f%% of %d\n", folder, 100 - 100 * missed[folder] / lines[folder], lines[folder] }' |
        sort
}

# Another compiler and the newest Boost and Catch2, under ASan and UBSan.
step_clang() {
    local libraries=$cache_folder/tools-newer profiles=$PWD/build-sanitize/profiles
    install_missing "${clang_packages[@]}"
    from_conda "$libraries" libboost-devel 'catch2>=3'
    # They need the libstdc++ that comes with them.
    LLVM_PROFILE_FILE=$profiles/%m.profraw Boost_ROOT=$libraries Catch2_ROOT=$libraries \
        LDFLAGS="-L$libraries/lib -Wl,-rpath,$libraries/lib" build sanitize build-sanitize
    rm -rf "$profiles"
    # The hosts' tests link the library into programs of their own, which have no sanitiser.
    LLVM_PROFILE_FILE=$profiles/%m.profraw build-sanitize/tests/animc_tests '~[.]~[hosts]'
    print_coverage "$profiles"
}

# The README's two commands, on a copy of the sources in a minimal Debian.
step_debian() {
    local root=$PWD/build-debian
    install_missing debootstrap
    as_root rm -rf --one-file-system "$root"
    as_root debootstrap --variant=minbase bookworm "$root" >/dev/null
    git ls-files -z | tar --create --null --files-from - | as_root tar --extract --one-top-level="$root/animc"
    # The mounts end with the namespace, so removing the folder can never reach the real /dev.
    as_root unshare --mount sh -ec 'mount --bind "$1" "$1"; mount --rbind /dev "$1/dev"; mount -t proc proc "$1/proc"
        exec env -i HOME=/root PATH=/usr/sbin:/usr/bin chroot "$1" sh -ec "cd /animc; ./dev demo; ./dev test"' sh "$root"
    as_root rm -rf --one-file-system "$root"
}

full_tests() {
    local step
    (($# > 0)) || set -- all-tests arm64 clang debian
    for step; do
        declare -F "step_$step" >/dev/null || { echo "There is no step $step." >&2; exit 2; }
        echo "Step $step"
        "step_$step"
    done
}

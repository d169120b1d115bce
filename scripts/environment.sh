# Sourced by the scripts beside it. Each function installs only what is missing, and writes only to standard error.
root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
venv=$root/.venv
ros_prefixes=${ETUDE_ROS_PREFIXES:-/opt/ros}

fail() {
    echo "etude: $*" >&2
    exit 1
}

# install_debian PACKAGE...: fails, and changes nothing, if apt would have to remove another package.
install_debian() {
    local package missing=() sudo=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || sudo=(sudo)
    # One dead source, such as a retired ROS's, fails the update but does not stand in the way of the rest.
    "${sudo[@]}" apt-get update -qq >&2 || true
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-remove --no-install-recommends "${missing[@]}" >/dev/null
}

need_debian() {
    install_debian "$@" || fail "apt lacks those packages, or would remove others for them; see docs/installation.md"
}

# Whether .venv runs a Python that is new enough, and is still the one that its packages were installed for.
is_venv_sound() {
    "$venv/bin/python" -I -c '
import os, sys, sysconfig
sys.exit(sys.version_info < (3, 11) or not os.path.isdir(sysconfig.get_path("purelib")))' 2>/dev/null
}

# Leaves a sound .venv with uv in it. Any python3 can install uv, which then finds or downloads a Python for Étude.
need_venv() (
    is_venv_sound && [[ -x $venv/bin/uv ]] && exit
    python=python3
    if ! "$python" -c 'import ensurepip' 2>/dev/null; then
        need_debian python3 python3-venv ca-certificates
        python=/usr/bin/python3
    fi
    scratch=$(mktemp --directory)
    trap 'rm -rf "$scratch"' EXIT
    "$python" -m venv "$scratch" >&2
    "$scratch/bin/pip" install --quiet --disable-pip-version-check uv >&2
    if ! is_venv_sound; then
        [[ -e $venv ]] && echo "Replacing $venv, whose Python is too old or gone" >&2
        rm -rf "$venv"
        # For Python 3.11 and 3.12, every package has a wheel for a Linux as old as Ubuntu 20.04.
        create=("$scratch/bin/uv" venv --quiet --no-project --seed --python '>=3.11,<3.13' "$venv")
        "${create[@]}" >&2 || { install_debian python3.11 && "${create[@]}" >&2; } ||
            fail "no Python 3.11 or 3.12 could be found or obtained; put one on the PATH, as docs/installation.md says"
    fi
    cp "$scratch/bin/uv" "$venv/bin/"
)

# need_python run|dev: the locked packages, without or with the development tools.
need_python() {
    local stamp=$venv/.synced-$1 groups=()
    [[ $stamp -nt $root/uv.lock && $stamp -nt $root/setup.py ]] && is_venv_sound && return 0
    echo "Installing Python packages in $venv" >&2
    need_venv
    [[ $1 == dev ]] || groups=(--no-dev)
    UV_PROJECT_ENVIRONMENT=$venv "$venv/bin/uv" sync --quiet --frozen --inexact --compile-bytecode \
        --project "$root" --python "$venv/bin/python" "${groups[@]}" >&2
    # Open3D links to a desktop's libraries, even with no display.
    "$venv/bin/python" -I -c 'import open3d' 2>/dev/null ||
        need_debian libegl1 libgl1 libgomp1 libidn2-0 libudev1 libusb-1.0-0 libx11-6
    touch "$stamp" "$venv/.synced-run"
}

# need_ros [PACKAGE...]: the distribution's own ROS 1, with these extras, unless there is another. Two do not mix.
need_ros() {
    local packages
    [[ ${ROS_VERSION-} == 1 ]] || compgen -G "$ros_prefixes/*/lib/python*/*-packages/rospy" >/dev/null && return 0
    mapfile -t packages <"$root/robots/pr2/debian-packages.txt"
    need_debian "${packages[@]}" "$@"
}

# A sourced ROS comes first on Python's path, where its py_trees would hide Étude's. The driver finds ROS 1 by itself.
drop_ros_from_python_path() {
    local folder folders kept=
    IFS=: read -ra folders <<<"${PYTHONPATH-}"
    for folder in "${folders[@]}"; do
        [[ $folder == "$ros_prefixes"/* ]] || kept+=${kept:+:}$folder
    done
    export PYTHONPATH=$kept
}

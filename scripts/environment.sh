# Sourced by the scripts beside it. Each function installs only what is missing, and writes only to standard error.
root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
venv=$root/.venv

# need_debian PACKAGE...
need_debian() {
    local package missing=() sudo=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
}

# need_python run|dev: the locked packages, without or with the development tools.
need_python() {
    local stamp=$venv/.synced-$1 groups=()
    [[ $stamp -nt $root/uv.lock && $stamp -nt $root/setup.py ]] && return 0
    echo "Installing Python packages in $venv" >&2
    if [[ ! -x $venv/bin/uv ]]; then
        python3 -c 'import ensurepip' 2>/dev/null || need_debian python3 python3-venv ca-certificates
        python3 -m venv "$venv" >&2
        "$venv/bin/pip" install --quiet --disable-pip-version-check uv >&2
    fi
    [[ $1 == dev ]] || groups=(--no-dev)
    UV_PROJECT_ENVIRONMENT=$venv "$venv/bin/uv" sync --quiet --frozen --inexact --compile-bytecode \
        --project "$root" --python "$venv/bin/python" "${groups[@]}" >&2
    # Open3D links to a desktop's libraries, even with no display.
    "$venv/bin/python" -c 'import open3d' 2>/dev/null ||
        need_debian libegl1 libgl1 libgomp1 libidn2-0 libudev1 libusb-1.0-0 libx11-6
    touch "$stamp" "$venv/.synced-run"
}

need_ros() {
    local packages
    mapfile -t packages <"$root/robots/pr2/debian-packages.txt"
    need_debian "${packages[@]}"
}

# shellcheck shell=bash disable=SC2034
# What ./dev needs, by Debian's and Ubuntu's names, and how it gets it.

build_packages=(
  g++ cmake ninja-build pkgconf python3-glad
  libegl-dev libgl-dev libglfw3-dev libx11-dev libglm-dev libvulkan-dev ocl-icd-opencl-dev opencl-clhpp-headers
  libfmt-dev libtinyobjloader-dev libtomlplusplus-dev libxxhash-dev
  libcli11-dev libexif-dev libimgui-dev libopenexr-dev libstb-dev nlohmann-json3-dev
  libgtest-dev libgmock-dev libbenchmark-dev libboost-dev libsdl2-dev
)
test_packages=(xvfb xauth oclgrind clang-19 dpkg-dev file git)

# Mesa and a CPU OpenCL driver, unless a GPU's own drivers are there.
driver_packages() {
  local drivers
  drivers=$(grep -ls -viE 'pocl|oclgrind' /etc/OpenCL/vendors/*.icd || true)
  if [[ -z $drivers ]] || ! { compgen -G '/dev/dri/render*' || compgen -G '/dev/nvidia[0-9]*'; } >/dev/null; then
    printf '%s\n' pocl-opencl-icd libegl-mesa0 libglx-mesa0 libgl1-mesa-dri
  fi
}

install_packages() {
  local package missing=() as_root=()
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed for you. You need your system's form of: $*" >&2
    return
  fi
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2 && exit 1; }
    as_root=(sudo)
  fi
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq || echo "Some package lists could not be refreshed; trying those at hand." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

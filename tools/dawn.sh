#!/usr/bin/env bash
# Unpacks Debian testing's Dawn in FOLDER, with the C and C++ libraries that it was built for. It needs apt-get and
# dpkg-deb, and no root; the system's own packages and lists are left alone. Delete the folder to get a newer Dawn.
set -euo pipefail

folder=${1:?Usage: tools/dawn.sh FOLDER}
keyring=/usr/share/keyrings/debian-archive-keyring.gpg
[[ ! -d $folder ]] || exit 0
if ! command -v apt-get >/dev/null || [[ ! -f $keyring ]]; then
    echo "dawn.sh: Debian's Dawn is fetched with apt-get and the package debian-archive-keyring. Without them, build" \
        "Dawn yourself and configure with -DBINDERY_WEBGPU=dawn." >&2
    exit 1
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch/lists/partial" "$scratch/cache" "$scratch/parts"
touch "$scratch/status"
mirror=${DEBIAN_MIRROR:-$(apt-get --print-uris update | sed -n "s|^'\(.*/debian\)/dists/.*|\1|p" | sed -n 1p)}
echo "deb [arch=amd64 signed-by=$keyring] ${mirror:?this system uses no Debian mirror; name one in DEBIAN_MIRROR} testing main" >"$scratch/sources"
private=(
    -o "Dir::Etc::SourceList=$scratch/sources" -o "Dir::Etc::SourceParts=$scratch/parts"
    -o "Dir::State::Lists=$scratch/lists" -o "Dir::State::Status=$scratch/status" -o "Dir::Cache=$scratch/cache"
    -o Acquire::Languages=none -o Acquire::IndexTargets::deb::DEP-11::DefaultEnabled=false
    -o "APT::Sandbox::User=$(id -un)"
)

apt-get "${private[@]}" -qq update --error-on=any
# To apt this is an empty system, so it fetches all that Dawn depends on.
apt-get "${private[@]}" -qq install --download-only --no-install-recommends libwebgpu-dawn-dev
for package in "$scratch"/cache/archives/*.deb; do
    dpkg-deb --extract "$package" "$scratch/root"
done
mkdir -p "$(dirname "$folder")"
rm -rf "$folder.partial"
mv "$scratch/root" "$folder.partial"
mv "$folder.partial" "$folder"

#!/usr/bin/env bash
# web_chromium.sh FOLDER prints the path of a Chromium: $CHROMIUM, the one on the PATH, or else the system's own
# package, unpacked in FOLDER. That needs Debian's apt, and no root.
set -euo pipefail
folder=$1

for name in "${CHROMIUM:-}" chromium "$folder/chromium"; do
    command -v "$name" && exit
done
if ! command -v apt-get >/dev/null; then
    echo "The browser tests need Chromium. Put it on the PATH, or name it in \$CHROMIUM." >&2
    exit 1
fi

echo "Unpacking Chromium in $folder." >&2
rm -rf "$folder"
mkdir -p "$folder"/apt/{lists,archives}/partial
apt=(apt-get -qq -o Debug::NoLocking=1 -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::Cache=$folder/apt"
    -o "Dir::Cache::Archives=$folder/apt/archives" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update >&2 || true # a third party's source may be out of reach; a missing package fails below
"${apt[@]}" install --yes --download-only --no-install-recommends chromium >&2
for package in "$folder"/apt/archives/*.deb; do
    dpkg-deb --extract "$package" "$folder"
done
rm -r "$folder/apt"

cat >"$folder/launch" <<'EOF'
#!/bin/sh
usr=$(dirname "$0")/usr
LD_LIBRARY_PATH=$usr/lib/x86_64-linux-gnu:$usr/lib/x86_64-linux-gnu/pulseaudio exec "$usr/lib/chromium/chromium" "$@"
EOF
chmod +x "$folder/launch"
mv "$folder/launch" "$folder/chromium"
echo "$folder/chromium"

#!/bin/sh
# Times one query over a folder of .ll files beside opt-22 on each file, two at a time, and on ten
# copies of the folder. The three run in turns, and medians are printed. It needs GNU time.
#
#   tests/benchmarks/many-modules.sh FOLDER [ROUNDS]
set -eu
folder=${1:?name a folder of .ll files}
rounds=${2:-5}
philog=$(dirname "$0")/../../philog
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mkdir "$scratch/ten"
for copy in 0 1 2 3 4 5 6 7 8 9; do
  cp -RL "$folder" "$scratch/ten/$copy"
done
find "$folder/" -name '*.ll' -print0 >"$scratch/files"
"$philog" --version >/dev/null

timed() {
  name=$1
  shift
  env time -q -a -o "$scratch/$name.times" -f '%e %M' "$@" >"$scratch/$name.out"
}

for round in $(seq "$rounds"); do
  timed one "$philog" query "$folder" 'loop_depth(l, n)' --format tsv -j 2
  # Unnamed values would take opt quadratic time to print. It may refuse a test for another LLVM.
  timed opt xargs -0 -n 1 -P 2 opt-22 -disable-output -passes='instnamer,print<loops>' \
    <"$scratch/files" 2>/dev/null || [ $? = 123 ]
  timed ten "$philog" query "$scratch/ten" 'loop_depth(l, n)' --format tsv -j 2
done
if [ "$(wc -l <"$scratch/ten.out")" != $((10 * $(wc -l <"$scratch/one.out"))) ]; then
  echo "ten copies did not give ten times the rows" >&2
  exit 1
fi

median() {
  cut -d ' ' -f "$2" "$scratch/$1.times" | sort -n | sed -n "$(((rounds + 1) / 2))p"
}

echo "$(median one 1) $(median one 2) $(median opt 1) $(median ten 1) $(median ten 2)" \
  "$(xargs -0 cat <"$scratch/files" | wc -c)" | awk '{
  printf "philog      %7.2f s %6d MB\n", $1, $2 / 1024
  printf "opt-22      %7.2f s            philog takes %.2f of that\n", $3, $1 / $3
  printf "ten copies  %7.2f s %6d MB  %.1f times the time, %.2f times the memory\n",
    $4, $5 / 1024, $4 / $1, $5 / $2
  printf "throughput  %7.1f MB/s for each core, over the ten copies\n", 10 * $6 / 1e6 / $4 / 2
}'

#!/usr/bin/env bash
# FetchContent from a git URL, with static libraries.
source tests/package/common.sh

copy_sources repository
git -C repository init --quiet --initial-branch trunk
git -C repository add .
git -C repository -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message Sources

configure samples/embed -DBATON_GIT_URL="file://$scratch/repository"
rm -rf repository
build embed
expect_embed_to_run
expect_no_leaks embed
built=$(find embed/out -name 'libbaton_*' -printf '%f\n' | sort | xargs)
[[ $built == "$(echo libbaton_{compute,core,engine,glad,interop,render}.a)" ]] || fail "it built $built"

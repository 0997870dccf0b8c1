# shellcheck shell=bash
# Source this to turn the S3 tests on: it starts SeaweedFS on loopback, and stops it when the shell
# exits. It needs micromamba, curl and node. Set any EXIT trap of your own first, and it is kept.

seaweedfs_stop() {
  local status=$? port
  if [ -n "${seaweedfs_pid:-}" ]; then
    # Its data is thrown away, so there is no shutdown worth waiting for.
    kill -KILL "$seaweedfs_pid" 2>/dev/null || true
    wait "$seaweedfs_pid" 2>/dev/null || true
  fi
  for port in ${seaweedfs_ports:-}; do rm -f /tmp/seaweedfs-*-grpc-"$port".sock; done
  rm -rf "$seaweedfs_data"
  return "$status"
}

seaweedfs_request() {
  curl --silent --fail --output /dev/null --max-time 5 --noproxy '*' \
    --aws-sigv4 aws:amz:us-east-1:s3 --header 'x-amz-content-sha256: UNSIGNED-PAYLOAD' \
    --user "$GHOSTSPEC_TEST_S3_ACCESS_KEY_ID:$GHOSTSPEC_TEST_S3_SECRET_ACCESS_KEY" "$@"
}

seaweedfs_start() {
  local prefix="${SEAWEEDFS_PREFIX:-${XDG_CACHE_HOME:-$HOME/.cache}/ghostspec/seaweedfs}"
  if [ ! -x "$prefix/bin/weed" ]; then
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
      'seaweedfs=4.*' || return
  fi

  seaweedfs_data=$(mktemp -d) || return
  eval "set -- $(trap -p EXIT)"
  # shellcheck disable=SC2064 # The earlier trap is read now. It still sees the exit status.
  trap "seaweedfs_stop && :; ${3:-}" EXIT

  local ports
  read -r -a ports < <(node -e '
    const servers = Array.from({ length: 8 }, () => net.createServer().listen(0, "127.0.0.1"));
    Promise.all(servers.map((server) => events.once(server, "listening"))).then(() => {
      console.log(servers.map((server) => server.address().port).join(" "));
      for (const server of servers) server.close();
    });') || return
  seaweedfs_ports="${ports[*]}"

  export GHOSTSPEC_TEST_S3_ENDPOINT="http://127.0.0.1:${ports[0]}"
  export GHOSTSPEC_TEST_S3_BUCKET=ghostspec-test
  export GHOSTSPEC_TEST_S3_ACCESS_KEY_ID=ghostspec-test
  GHOSTSPEC_TEST_S3_SECRET_ACCESS_KEY=$(node -p 'require("crypto").randomBytes(20).toString("hex")')
  export GHOSTSPEC_TEST_S3_SECRET_ACCESS_KEY
  cat >"$seaweedfs_data/s3.json" <<JSON
{"identities": [{"name": "test", "actions": ["Admin", "Read", "Write", "List"], "credentials": [
  {"accessKey": "$GHOSTSPEC_TEST_S3_ACCESS_KEY_ID", "secretKey": "$GHOSTSPEC_TEST_S3_SECRET_ACCESS_KEY"}
]}]}
JSON

  # An empty environment keeps real AWS credentials and proxies away from it.
  (cd "$seaweedfs_data" && exec env -i HOME="$seaweedfs_data" "$prefix/bin/weed" server \
    -dir="$seaweedfs_data" -ip=127.0.0.1 -ip.bind=127.0.0.1 \
    -master.telemetry=false -master.peers=none -master.volumeSizeLimitMB=64 \
    -master.port="${ports[2]}" -master.port.grpc="${ports[3]}" \
    -volume.port="${ports[4]}" -volume.port.grpc="${ports[5]}" \
    -volume.max=32 -volume.minFreeSpace=100MiB \
    -filer.port="${ports[6]}" -filer.port.grpc="${ports[7]}" \
    -filer.localSocket="$seaweedfs_data/filer.sock" \
    -s3 -s3.config="$seaweedfs_data/s3.json" -s3.localSocket="$seaweedfs_data/s3.sock" \
    -s3.port="${ports[0]}" -s3.port.grpc="${ports[1]}" -s3.port.iceberg=0 -s3.iam=false \
  ) >"$seaweedfs_data/log" 2>&1 </dev/null &
  seaweedfs_pid=$!

  # It answers before it can store anything, so it is ready when an upload works.
  local bucket="$GHOSTSPEC_TEST_S3_ENDPOINT/$GHOSTSPEC_TEST_S3_BUCKET" deadline=$((SECONDS + 120))
  while kill -0 "$seaweedfs_pid" 2>/dev/null && [ "$SECONDS" -lt "$deadline" ]; do
    seaweedfs_request --request PUT "$bucket" || true
    if seaweedfs_request --request PUT --data ready "$bucket/ready"; then return 0; fi
    sleep 0.2
  done
  echo "SeaweedFS did not start:" >&2
  tail -n 40 "$seaweedfs_data/log" >&2
  return 1
}

seaweedfs_start

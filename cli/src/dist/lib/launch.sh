# shellcheck shell=sh
# Finds Java, and defines launch, which runs jobverdict from the jars in $lib.
# bin/jobverdict and the launcher of a checkout both read it.
: "${lib:?}"

fail() {
  printf 'jobverdict: %s\n' "$1" >&2
  exit 2
}

# Sets $java, the $binary behind its links and, from the runtime's own notes, its $release. Fails
# only if that is known to be old. The link is what gets run, since a shim goes by its name.
try_java() {
  java=$1 binary=$(readlink -f -- "$1") release=17
  if [ -r "${binary%/bin/java}/release" ]; then
    while IFS='=".-' read -r key _ number _; do
      [ "$key" = JAVA_VERSION ] && release=$number
    done <"${binary%/bin/java}/release"
  elif [ "${binary%/jre/bin/java}" != "$binary" ]; then
    release=8
  fi
  [ -x "$java" ] && [ "$release" -ge 17 ]
}

find_java() {
  if [ -n "${JAVA_HOME:-}" ]; then
    [ -x "$JAVA_HOME/bin/java" ] ||
      fail "JAVA_HOME is $JAVA_HOME, which has no bin/java; point it at Java 17 or newer."
    try_java "$JAVA_HOME/bin/java" ||
      fail "JAVA_HOME is $JAVA_HOME, which is too old; point it at Java 17 or newer."
    return
  fi
  # A cluster's default is often older than the runtime that was installed for jobverdict.
  for candidate in "$(command -v java)" /usr/lib/jvm/*/bin/java; do
    [ -x "$candidate" ] && try_java "$candidate" && return
  done
  fail "Java 17 or newer was not found; install it, or set JAVA_HOME."
}
find_java

# Under an ASCII locale Java cannot open a file with any other letter in its name.
[ "$(locale charmap 2>/dev/null)" = ANSI_X3.4-1968 ] && export LC_ALL=C.UTF-8
# Java tells a closed pipe from a full disk only by the system's message, so keep that in English.
export LANGUAGE=C

# Whether the arguments name over 4 MiB of input, or a pipe, which may bring any amount.
large_input() {
  [ "${1:-}" = rules ] && return 1
  for argument; do
    shift
    if [ "$argument" = - ] || [ -p "$argument" ]; then
      return 0
    elif [ -e "$argument" ]; then
      set -- "$@" "$argument"
    fi
  done
  [ $# -gt 0 ] && du -skL -- "$@" 2>/dev/null | awk '{ sum += $1 } END { exit sum <= 4096 }'
}

# Fills a new folder with an archive of the classes that commands load. Java 17 can crash if it
# archives them as it exits, so one run lists them and another archives them.
make_archive() (
  trap 'rm -rf "$1"; exit 1' HUP INT TERM
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  "$java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:DumpLoadedClassList="$1/list" \
    -cp "$classes" org.jobverdict.cli.Rehearsal &&
    "$java" -Xshare:dump -XX:SharedClassListFile="$1/list" -XX:SharedArchiveFile="$1/partial" \
      -cp "$classes" &&
    mv -f "$1/partial" "$1/classes.jsa"
  rm -f "$1/list" "$1/partial"
)

# Prints the path of the class archive for this Java and these jars, if there is or can be one.
# Whoever makes its folder fills it. So others do not wait, and a failure is not tried again.
class_archive() {
  key=$({ printf '%s\n' "$lib" "$binary" && cat "$binary"; } | cksum)
  folder=$lib/archive-${key%% *}
  [ -d "$folder" ] || { mkdir "$folder" && make_archive "$folder" >/dev/null; }
  [ -r "$folder/classes.jsa" ] && printf %s "$folder/classes.jsa"
}

# Prints the name of the command. Of the flags that may come before it, only --color takes a value.
subcommand() {
  while :; do
    case ${1:-} in
      --color) shift && [ $# -gt 0 ] && shift || return 1 ;;
      -*) shift ;;
      *) printf %s "${1:-}"; return ;;
    esac
  done
}

uses_service() {
  case $1 in
    serve | doctor | backup | restore) ;;
    *) return 1 ;;
  esac
}

# docs/performance.md gives the reasons for the flags. Java refuses flags that clash, so the
# caller's replace ours.
launch() {
  chosen="${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}"
  less_inlining="-XX:FreqInlineSize=100 -XX:InlineSmallCode=800 -XX:MaxInlineLevel=8"
  subcommand=$(subcommand "$@") archive=
  if uses_service "$subcommand"; then
    collector=G1 heap=-Xmx1g flags=$less_inlining
    [ "$subcommand" = doctor ] && collector=Serial flags=-XX:TieredStopAtLevel=1
    # The service and its console have a copy of every library that they need, and a real logger among them.
    classes="$lib/service/*:$lib/jobverdict-cli.jar"
    for jar in "$lib"/jobverdict-admin-console-*.jar "$lib"/picocli-*.jar; do
      classes=$classes:$jar
    done
  else
    heap="-Xms256m -Xmn192m" classes="$lib/*"
    case $chosen in
      *-Xshare* | *SharedArchiveFile* | *-XX:AOT*) ;;
      *) archive=$(class_archive </dev/null 2>/dev/null) ;;
    esac
    if large_input "$@"; then
      collector=Parallel flags=$less_inlining
    else
      collector=Serial flags=-XX:TieredStopAtLevel=1
    fi
  fi
  case $chosen in *-XX:+Use*GC*) ;; *) flags="$flags -XX:+Use${collector}GC" ;; esac
  case $chosen in *-Xm[snx]* | *-XX:MaxRAM*) ;; *) flags="$flags $heap" ;; esac
  # The JVM's own warnings would otherwise land among the results.
  flags="$flags -XX:+DisplayVMOutputToStderr -Xlog:disable"
  if [ -n "$archive" ]; then
    # Java goes on without an archive that is stale or fails its checksum, which is not worth a word.
    flags="$flags -XX:+VerifySharedSpaces -Xlog:os*=warning,gc*=warning:stderr"
  else
    flags="$flags -Xlog:all=warning:stderr"
  fi
  # From 24 on, Java warns of what Netty and other libraries do.
  [ "$release" -ge 24 ] &&
    flags="$flags --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow"
  # Java 17 cannot tell which of its streams is a terminal.
  [ -t 1 ] && flags="$flags -Djobverdict.terminal.out=true"
  [ -t 2 ] && flags="$flags -Djobverdict.terminal.err=true"

  # Suggested commands name the program as it was called.
  name=$0
  [ "$(command -v jobverdict)" = "$0" ] && name=jobverdict

  set -f
  # shellcheck disable=SC2086 # both hold several words
  exec "$java" $flags ${archive:+"-XX:SharedArchiveFile=$archive"} "-Djobverdict.command=$name" \
    ${JAVA_OPTS:-} -cp "$classes" org.jobverdict.cli.Main "$@"
}

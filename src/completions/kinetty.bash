# Completion of kinetty for bash. The program itself supplies the words.

_kinetty() {
    local line=${COMP_LINE:0:COMP_POINT} word kept
    # bash replaces only what follows the last colon or equals sign.
    kept=${line##* }
    kept=${kept%"$2"}
    COMPREPLY=()
    while IFS=$'\t' read -r word _; do
        case $word in
        '*') compopt -o default && return ;;
        *=) compopt -o nospace ;;
        esac
        COMPREPLY+=("${word#"$kept"}")
    done < <("${1/#\~/$HOME}" --complete "$line" 2>/dev/null)
}

complete -F _kinetty kinetty

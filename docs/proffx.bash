# shellcheck shell=bash
# Bash completion for proffx. Commands, options and names come from the program, so they match its version.

# Offers the lines of standard input that start with $1, whatever their case, each after the prefix $2.
# Labels come from users' files, so they are quoted and never pass through compgen -W, which would expand them.
_proffx_offer() {
    local line typed=${1//\\/}
    while IFS= read -r line; do
        if [[ -n $line && ${line,,} == "${typed,,}"* ]]; then
            printf -v line %q "$line"
            COMPREPLY+=("${2-}$line")
        fi
    done
}

# The name comes before the path, so without --cpu the names of every CPU are offered.
_proffx_names() {
    local program=$1 cpu what i cpus=(fx10 a64fx linux) files=()
    for ((i = 2; i < COMP_CWORD; i++)); do
        local next=${COMP_WORDS[i + 1]}
        [[ $next != = ]] || next=${COMP_WORDS[i + 2]-}
        case ${COMP_WORDS[i]} in
        --cpu) cpus=("$next") ;;
        --metrics) files+=(--metrics "${next/#\~/$HOME}") ;;
        esac
    done
    for cpu in "${cpus[@]}"; do
        for what in metrics counters; do
            "$program" list "$what" --names --cpu "$cpu" "${files[@]}"
        done
    done 2>/dev/null </dev/null | sort -u
}

_proffx() {
    local program=${COMP_WORDS[0]/#\~/$HOME} command=${COMP_WORDS[1]}
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        _proffx_offer "$current" < <(
            "$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'
            printf '%s\n' --help --version
        )
        return
    fi

    # Bash splits --option=value into three words.
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    local help valued word i operands=() paths=()
    help=$("$program" "$command" --help 2>/dev/null | grep -E '^ +(-[[:alpha:]], )?--')
    valued=$(grep -oE -- '^ +(-[[:alpha:]], )?--[a-z-]+ [A-Z]' <<<"$help" | grep -oE -- '-[-[:alpha:]]+')
    valued=" ${valued//$'\n'/ } "
    for ((i = 2; i < ${#COMP_WORDS[@]}; i++)); do
        word=${COMP_WORDS[i]/#\~/$HOME}
        [[ $word != -- || $i -ge $COMP_CWORD ]] || return 0
        [[ $word != [-=]* && $valued != *" ${COMP_WORDS[i - 1]} "* && ${COMP_WORDS[i - 1]} != = ]] || continue
        ((i >= COMP_CWORD)) || operands+=("$word")
        [[ $i -eq $COMP_CWORD || ! -e $word ]] || paths+=("$word")
    done

    # Where nothing is offered, Bash completes file names.
    if [[ $valued == *" $previous "* ]]; then
        case $previous in
        --format) _proffx_offer "$current" < <(sed -n 's/^ *--format FORMAT *\([a-z|]*\).*/\1/p' <<<"$help" | tr '|' '\n') ;;
        --cpu) _proffx_offer "$current" < <(printf '%s\n' k fx10 a64fx a64fx-2.6 linux) ;;
        --compiler) _proffx_offer "$current" < <(printf '%s\n' fujitsu gcc llvm) ;;
        --language) _proffx_offer "$current" < <(printf '%s\n' fortran c clang) ;;
        --timebase) _proffx_offer "$current" < <(printf '%s\n' auto own first median) ;;
        --encoding) _proffx_offer "$current" < <(printf '%s\n' UTF-8 CP932 EUC-JP CP1252 UTF-16LE) ;;
        --unit) _proffx_offer "$current" < <(printf '%s\n' percent sec cycle) ;;
        --tool) _proffx_offer "$current" < <(printf '%s\n' fapp record perf) ;;
        --script) _proffx_offer "$current" < <(printf '%s\n' pjm plain) ;;
        --by) _proffx_offer "$current" < <(printf '%s\n' procedure loop line) ;;
        --source) compopt +o default -o dirnames 2>/dev/null ;;
        -m | --columns | --sort | -y | --y-column)
            _proffx_offer "${current##*,}" "${current%"${current##*,}"}" < <(_proffx_names "$program")
            ;;
        -r | --region) _proffx_offer "$current" < <("$program" list regions --names "${paths[@]}" 2>/dev/null </dev/null) ;;
        esac
    elif [[ $current == -* ]]; then
        _proffx_offer "$current" < <(grep -oE -- '^ +(-[[:alpha:]], )?--[a-z-]+' <<<"$help" | grep -oE -- '--[a-z-]+')
    elif [[ $command == plan || (${#operands[@]} -eq 0 && $command =~ ^(get|explain)$) ]]; then
        _proffx_offer "${current##*,}" "${current%"${current##*,}"}" < <(_proffx_names "$program")
    elif [[ $command == plot && ${#operands[@]} -eq 0 ]]; then
        _proffx_offer "$current" < <(printf '%s\n' accounting roofline mix balance compare)
    elif [[ $command == list && ${#operands[@]} -eq 0 ]]; then
        _proffx_offer "$current" < <(printf '%s\n' counters metrics regions)
    fi
}

complete -o default -F _proffx proffx

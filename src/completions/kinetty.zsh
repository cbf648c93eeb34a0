#compdef kinetty
# Completion of kinetty for zsh. The program itself supplies the words.

local -a offers whole unfinished
offers=(${(f)"$(${~words[1]} --complete "${words[1,CURRENT-1]} $PREFIX" 2>/dev/null)"})
if [[ $offers[1] == '*' ]]; then
    compset -P '--*='
    _files
    return
fi
offers=(${offers//:/\\:})
unfinished=(${${(M)offers:#[^$'\t']#=$'\t'*}/$'\t'/:})
whole=(${${offers:#[^$'\t']#=$'\t'*}/$'\t'/:})
_describe kinetty whole -- unfinished -S ''

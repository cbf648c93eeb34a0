# Completion of kinetty for fish. The program itself supplies the words.

function __kinetty_offers
    set -l offers (kinetty --complete (commandline --current-process --cut-at-cursor) 2>/dev/null)
    if test "$offers[1]" = '*'
        __fish_complete_path (commandline --current-token)
    else
        string join \n -- $offers
    end
end

complete --command kinetty --no-files --arguments '(__kinetty_offers)'

# Bash completion for psect. The commands, options and choices are read from its --help.

_psect() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} pattern
  local help=(env LC_ALL=C "$1" "${COMP_WORDS[1]}" --help)

  # Bash splits --cpu=68 into three words.
  if [[ $word == = ]]; then
    word=''
  elif [[ $before == = ]]; then
    before=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if ((COMP_CWORD == 1)); then
    help=(env LC_ALL=C "$1" --help)
    pattern='/^Commands:/,/^$/s/^  ([a-z-]+) .*/\1/p'
  elif [[ $word == -* ]]; then
    pattern='s/^  (-., )?(--[a-z-]+).*/\2/p'
  elif [[ $before =~ ^--[a-z-]+$ ]]; then
    pattern="s/^  $before=.*\\((.*)\\)\$/\\1/p"
  else
    return
  fi
  mapfile -t COMPREPLY < <(
    compgen -W "$("${help[@]}" 2>/dev/null | sed -nE "$pattern" | tr -d ,)" -- "$word"
  )
}

complete -o default -F _psect psect

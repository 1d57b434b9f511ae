local command = require("tests.support.command")

local locale = {}

-- Gives `env` with what a game needs for os.setlocale(os.getenv("COMMA_LOCALE")) to choose a decimal comma.
function locale.withComma(env)
  if command.windows then
    env.COMMA_LOCALE = "German"
  else
    env.COMMA_LOCALE, env.LOCPATH = "comma", command.folder()
    os.execute(("localedef -i de_DE -f ISO-8859-1 %s/comma"):format(command.quote(env.LOCPATH)))
  end
  return env
end

return locale

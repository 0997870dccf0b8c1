/** What finds a program and its libraries. A list of what is safe, since a secret can have any name. */
const INHERITED = new Set(
  `PATH USER LOGNAME SHELL TERMINFO TERMINFO_DIRS LD_LIBRARY_PATH NODE_PATH PYTHONPATH PYTHONHOME
  VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT PYENV_VERSION GEM_HOME GEM_PATH RUBYLIB PERL5LIB JAVA_HOME
  GOROOT DOTNET_ROOT RUSTUP_HOME ASDF_DIR ASDF_DATA_DIR VOLTA_HOME`.split(/\s+/),
);

export const harmlessVariables = (all: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(all).filter(([name]) => INHERITED.has(name)));

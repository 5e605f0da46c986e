@echo off
rem Installs Oddtable inside the checkout if need be, then runs `oddtable serve` with these options.
setlocal
set "install=%~dp0install.py"
set "suitable=import sys, ensurepip; sys.exit(sys.version_info < (3, 11))"

set "python=py -3"
%python% -c "%suitable%" >nul 2>nul && goto found
set "python=python"
%python% -c "%suitable%" >nul 2>nul && goto found
set python=uv run --quiet --no-project --managed-python --python 3.13 python
uv --version >nul 2>nul && goto found
echo Oddtable needs uv, or Python 3.11 or newer. To install uv, run: winget install --id astral-sh.uv
goto failed

:found
%python% "%install%" || goto failed
"%~dp0..\.venv\Scripts\python.exe" -m oddtable serve %* || goto failed
exit /b 0

:failed
rem After a double click, the window would close before the reason could be read.
if "%~1"=="" pause
exit /b 1

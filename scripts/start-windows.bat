@echo off
rem Double-click to set the moderator up, the first time, and start it.
chcp 65001 >nul
if not exist "%~dp0start.py" (
    echo This is still inside the ZIP. Right-click the ZIP, choose Extract All, and open it there.
    goto failed
)
rem The libraries are made for x64, which ARM laptops run too. "python" may be the Store's stub.
set "SUITS=import sys; sys.exit(sys.version_info < (3, 11) or 'AMD64' not in sys.version)"
for %%P in ("py -3.13" "py -3.12" "py -3.11" "py -3" "python") do (
    set "FOUND=%%~P"
    call :suits
    if not errorlevel 1 goto found
)
type "%~dp0..\prompts\en\get-python.txt"
type "%~dp0..\prompts\zh-Hans\get-python.txt"
goto failed

:suits
%FOUND% -c "%SUITS%" <nul >nul 2>nul
exit /b %errorlevel%

:found
%FOUND% "%~dp0start.py" %*
if %errorlevel% equ 0 exit /b 0

:failed
rem The window would close before it could be read.
pause
exit /b 1

@echo off
rem Double-click to set the moderator up, the first time, and start it.
rem Where no Python will do, it offers to get one. It uses only programs that Windows 10 has.
setlocal
chcp 65001 <nul >nul
set "PYTHONIOENCODING=utf-8"
set "HERE=%~dp0"
if not exist "%HERE%start.py" (
    echo This is still inside the ZIP. Right-click the ZIP, choose Extract All, and open it there.
    goto failed
)
if not defined MODERATOR_COMMAND set "MODERATOR_COMMAND=scripts\start-windows.bat"
rem Beside the games and models, so that it outlasts a move or an update of this folder.
set "DATA=%LOCALAPPDATA%\moderator"
rem Or a newer "py" would install the newest Python without asking.
set "PYTHON_MANAGER_AUTOMATIC_INSTALL=false"

set FOUND="%DATA%\python\python.exe"
call :suits >nul
if not errorlevel 1 goto found
for %%P in ("py -3.13" "py -3.14" "py -3.12" "py -3.11" "py -3" "python") do (
    set "FOUND=%%~P"
    call :suits >nul
    if not errorlevel 1 goto found
)
rem Once more, to show what is wrong with the one that is there.
where py <nul >nul 2>nul && set "FOUND=py -3"
call :suits

call :say ask
set "ANSWER=n"
set /p "ANSWER=> "
if /i "%ANSWER:~0,1%"=="y" goto download
call :say declined
goto by_hand

:download
rem It is unpacked beside its place and then renamed, so that half a Python is never found.
set "WORK=%DATA%\python.unfinished"
if exist "%WORK%" rmdir /s /q "%WORK%"
mkdir "%WORK%"
rem From inside the folder, since these programs can misread a user's name in another script.
pushd "%WORK%"
if errorlevel 1 goto not_saved
call :say downloading
for /f "usebackq eol=# tokens=1,*" %%A in ("%HERE%python-downloads.txt") do set "PINNED_%%A=%%B"
set "CHECKSUM=%PINNED_Windows:~0,64%"
set "FILE=%PINNED_Windows:~65%"
set "IS_RIGHT="
set "SITE=%PINNED_site%"
if defined MODERATOR_PYTHON_MIRROR set "SITE=%MODERATOR_PYTHON_MIRROR%"
call :fetch
set "SITE=%PINNED_second_site%"
if not defined IS_RIGHT if not defined MODERATOR_PYTHON_MIRROR call :fetch
if defined IS_RIGHT tar -xzf python.tar.gz
set "STATUS=%errorlevel%"
popd
if not defined IS_RIGHT goto not_downloaded
if not "%STATUS%"=="0" goto not_saved
if exist "%DATA%\python" rmdir /s /q "%DATA%\python"
move "%WORK%\python" "%DATA%\python" >nul
rem A virus scanner that is still reading the files prevents the move, but not a copy.
if not exist "%DATA%\python" xcopy /e /i /q /y "%WORK%\python" "%DATA%\python" >nul
rmdir /s /q "%WORK%"
set FOUND="%DATA%\python\python.exe"
call :suits
if not errorlevel 1 goto found
call :say blocked
goto by_hand

:found
%FOUND% "%HERE%start.py" %*
if %errorlevel% equ 0 exit /b 0
goto failed

:not_saved
call :say not_saved
goto failed

:not_downloaded
rmdir /s /q "%WORK%"
call :say not_downloaded

:by_hand
call :say by_hand

:failed
rem The window would close before it could be read.
pause
exit /b 1

:suits
%FOUND% "%HERE%suitable_python.py" <nul 2>nul
if %errorlevel% equ 0 exit /b 0
exit /b 1

:fetch
rem A school's own certificate often has no list of revocations. The checksum is the safeguard.
curl --fail --location --progress-bar --retry 3 --connect-timeout 20 --speed-limit 1000 --speed-time 60 --ssl-no-revoke --output python.tar.gz "%SITE%/%FILE%" <nul
if not exist python.tar.gz exit /b
certutil -hashfile python.tar.gz SHA256 >checksum.txt
for /f %%H in (checksum.txt) do if /i "%%H"=="%CHECKSUM%" set "IS_RIGHT=yes"
exit /b

:say
type "%HERE%..\prompts\en\launcher\%1.txt"
type "%HERE%..\prompts\zh-Hans\launcher\%1.txt"
exit /b

@echo off
rem Starts Oarlock. OARLOCK_JAVA_OPTS adds options for the JVM.
setlocal DisableDelayedExpansion
for %%H in ("%~dp0..") do set "OARLOCK_HOME=%%~fH"
if not defined OARLOCK_DEPLOY set "OARLOCK_DEPLOY=%OARLOCK_HOME%\deploy"
call "%~dp0find-java.cmd"
if errorlevel 1 exit /b 1

rem The JVM reads its options in the system's code page. Short names lie within every one.
for %%B in ("%OARLOCK_HOME%\bin") do set "SHORT_BIN=%%~sB"
for %%L in ("%OARLOCK_HOME%\lib") do set "SHORT_LIB=%%~sL"
for %%J in ("%FOUND_JAVA%\bin") do set "SHORT_JAVA=%%~sJ"
set START_JAVA="%SHORT_JAVA%\java.exe" "@%SHORT_BIN%\jvm.options" "-Doarlock.home=%OARLOCK_HOME%" -cp "%SHORT_LIB%\launcher.jar;%SHORT_LIB%\felix.jar"

set "COMMAND=%~1"
set "KERNELS=%OARLOCK_KERNELS%"
:next_word
if "%~1"=="--kernels" set "KERNELS=%~2"
shift
if not "%~1"=="" goto next_word

rem OCR's hot loops are emitted code, and a page's garbage is a few large arrays.
set "TUNING="
if "%COMMAND%"=="parse" set "COMMAND=ocr"
if "%COMMAND%"=="ocr" set TUNING="@%SHORT_BIN%\small-heap.options"
if "%COMMAND%"=="serve" set TUNING="@%SHORT_BIN%\small-heap.options"
if "%COMMAND%:%KERNELS%"=="ocr:" set TUNING=%TUNING% -XX:TieredStopAtLevel=1
for %%C in (run inspect export ops doctor) do if "%COMMAND%:%KERNELS%"=="%%C:" set TUNING="@%SHORT_BIN%\short-run.options"

rem The Vector API prints a warning and spoils the cache, so it is on only when asked for.
set "OARLOCK_WRITE_CACHE="
if /i not "%KERNELS%"=="vector" goto find_cache
findstr /c:"jdk.incubator.vector" "%FOUND_JAVA%\release" >nul
if not errorlevel 1 set TUNING=%TUNING% "@%SHORT_BIN%\vector.options"
goto start

rem The JVM's ahead-of-time cache halves the start. It holds for one build and one Java.
:find_cache
set "CACHES=%LOCALAPPDATA%\oarlock\aot"
if defined XDG_CACHE_HOME set "CACHES=%XDG_CACHE_HOME%\oarlock\aot"
if defined OARLOCK_CACHE set "CACHES=%OARLOCK_CACHE%\aot"
if "%CACHES%"=="\oarlock\aot" goto start
if not exist "%CACHES%" mkdir "%CACHES%" >nul 2>&1
for %%C in ("%CACHES%") do set "CACHES=%%~fsC"
set START_JAVA=%START_JAVA% "-Doarlock.kernels.cache=%CACHES%\..\kernels"
for /f "usebackq" %%B in ("%OARLOCK_HOME%\lib\build-id") do set "BUILD=%%B"
for %%M in ("%FOUND_JAVA%\lib\modules") do set "CACHE=%CACHES%\%BUILD%-%%~zM.aot"
if exist "%CACHE%" set TUNING=%TUNING% "-XX:AOTCache=%CACHE%"
if exist "%CACHE%" goto start
rem The folder is the lock. After a failure it stays, so that not every start tries again.
mkdir "%CACHE%.making" >nul 2>&1
if errorlevel 1 goto start
rem Java starts the writer, since one that cmd starts would hold the caller's pipes open.
set OARLOCK_WRITE_CACHE="%OARLOCK_HOME%\bin\write-cache.cmd"

:start
%START_JAVA% "-Doarlock.deploy=%OARLOCK_DEPLOY%" %TUNING% %OARLOCK_JAVA_OPTS% dev.oarlock.launcher.Launcher %*
exit /b %ERRORLEVEL%
